package dev.canonid.jdbc.internal.work;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import dev.canonid.jdbc.internal.kit.dialect.MarkerRow;
import dev.canonid.jdbc.work.WorkState;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds out that a handler has committed half-way, as DDL does on H2, MySQL and MariaDB. Such a
 * commit takes the kit's record with it, so the work would count as done whatever became of the
 * handler's later writes.
 *
 * <p>The handler's transaction therefore holds a marker: a {@code DEAD} row of work that names the
 * real one. If the marker is committed, whoever still has the work's data sets the work aside in
 * its place. If that process dies first, the marker itself stays listed for a person. Its payload
 * lists the IDs of the work, one to a line, since a batch of messages has one marker.
 */
public final class HalfCommitDetector implements MarkerRow {
  /** The failure with which the work is set aside. */
  public static final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    private Failure() {
      super("Its handler " + WHAT_HAPPENED + " A retry runs the whole handler again.");
    }
  }

  private static final Logger LOG = LoggerFactory.getLogger(HalfCommitDetector.class);
  private static final String KIND = "half-committed";
  private static final String WHAT_HAPPENED =
      "committed half-way, as DDL does. Its earlier writes stand, and its later ones may be lost.";

  private static final String INSERT =
      """
      insert into ${schema}.work (id, kind, work_key, reference, payload, last_error, state, created_at, failed_at)
      values (?, ?, ?, ?, ?, ?, 'DEAD', %1$s, %1$s)""";

  /** The token goes back too, so that the worker's copy of the row can be saved over the record. */
  private static final String RESTORE =
      """
      update ${schema}.work set work_key = :key, payload = :payload, token = :token
      where id = :id and token <= :token + 1 and not erased""";

  private final WorkTable table;
  private final List<UUID> work;
  private final UUID reference;

  /** The row of the transaction that is open. Each try of it has another. */
  private @Nullable UUID marker;

  private HalfCommitDetector(WorkTable table, List<UUID> work, String scope) {
    this.table = table;
    this.work = work;
    this.reference = NewWork.digest(KIND, scope);
  }

  /**
   * Covers a delivery. It finds the markers of all deliveries to that inbox, since a broker may
   * deliver the messages again in other batches.
   */
  public static HalfCommitDetector ofDelivery(WorkTable table, String kind, List<UUID> receipts) {
    return new HalfCommitDetector(table, receipts.stream().distinct().toList(), kind);
  }

  /** Covers one attempt at a leased row. */
  public static HalfCommitDetector ofAttempt(WorkTable table, WorkRow leased) {
    return new HalfCommitDetector(table, List.of(leased.id()), leased.id() + " " + leased.token);
  }

  @Override
  public BoundSql insert(UUID id) {
    marker = id;
    Database database = table.database();
    return new BoundSql(
        database.schema().render(INSERT.formatted(database.dialect().now())),
        List.of(
            id,
            KIND,
            work.get(0).toString(),
            reference,
            lines(work),
            work.size() == 1
                ? "The handler of the work whose ID is this key " + WHAT_HAPPENED
                : "The handler of the messages whose work IDs are this payload " + WHAT_HAPPENED));
  }

  @Override
  public BoundSql delete(UUID id) {
    return new BoundSql(
        table.database().schema().render("delete from ${schema}.work where id = ?"), List.of(id));
  }

  /** Takes duplicates off the open transaction's marker. They must never be set aside and rerun. */
  public void coverOnly(Connection connection, Set<UUID> handled) {
    UUID open = marker;
    if (open != null && !handled.isEmpty() && handled.size() < work.size()) {
      table
          .on(connection)
          .write(rows -> list(rows, open, work.stream().filter(handled::contains).toList()));
    }
  }

  /** Returns the work that committed markers list, and that nobody has dealt with. */
  public Set<UUID> halfCommitted() {
    return KitDialect.of(table.database().dialect()).ddlCommits()
        ? table.read(rows -> rows.findByReference(reference)).stream()
            .flatMap(row -> listedBy(row).stream())
            .collect(toSet())
        : Set.of();
  }

  /**
   * Takes the work off its committed marker, and deletes that if it was the last. Returns false if
   * another has come first.
   */
  public boolean take(WorkRows rows, UUID id) {
    boolean taken = false;
    for (WorkRow row : rows.lockByReference(reference)) {
      List<UUID> left = new ArrayList<>(listedBy(row));
      if (left.remove(id)) {
        taken = true;
        list(rows, row.id(), left);
      }
    }
    return taken;
  }

  private static int list(WorkRows rows, UUID marker, List<UUID> work) {
    return work.isEmpty()
        ? rows.handle().execute("delete from ${schema}.work where id = ?", marker)
        : rows.handle()
            .execute(
                "update ${schema}.work set payload = ?, work_key = ?, token = token + 1 where id = ?",
                lines(work),
                work.get(0).toString(),
                marker);
  }

  private static byte[] lines(List<UUID> work) {
    return work.stream().map(UUID::toString).collect(joining("\n")).getBytes(UTF_8);
  }

  private static List<UUID> listedBy(WorkRow marker) {
    return marker.isFinished()
        ? List.of()
        : new String(marker.payload(), UTF_8).lines().map(UUID::fromString).toList();
  }

  /** Returns the row as it is to be listed for a person. */
  public static WorkRow setAside(WorkRow row) {
    return row.failed(InputLimits.note(new Failure())).resting(WorkState.DEAD);
  }

  /**
   * If the attempt has committed half-way, saves the row as a failure would have left it, but
   * {@code DEAD}. It leaves the marker listed instead if the database fails, or if the row has been
   * erased or changed since.
   *
   * @return whether the row was saved
   */
  public boolean setAsideIfHappened(WorkRow leased, Function<Throwable, AttemptResult> ifFailed) {
    try {
      return !halfCommitted().isEmpty()
          && table.write(
              rows -> {
                if (!restore(rows, leased)) {
                  return false;
                }
                AttemptResult failed = ifFailed.apply(new Failure());
                take(rows, leased.id());
                rows.save(failed.row().resting(WorkState.DEAD));
                failed.ifSaved().accept(rows);
                return true;
              });
    } catch (StoreException e) {
      LOG.debug("Could not tell whether the handler of {} has committed half-way", leased.id(), e);
      return false;
    }
  }

  private boolean restore(WorkRows rows, WorkRow leased) {
    return rows.handle()
            .createUpdate(RESTORE)
            .bind("key", leased.key())
            .bind("payload", leased.payload())
            .bind("token", leased.token)
            .bind("id", leased.id())
            .execute()
        == 1;
  }
}
