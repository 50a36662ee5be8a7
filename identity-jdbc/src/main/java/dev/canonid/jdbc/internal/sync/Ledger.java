package dev.canonid.jdbc.internal.sync;

import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.sync.SyncSql.Echo;
import dev.canonid.jdbc.internal.sync.SyncSql.Write;
import dev.canonid.jdbc.internal.work.NewWork;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Our writes to one system, and the versions that it has reported. The caller first takes the
 * entity's turn.
 *
 * <p>Why two systems end alike: a real edit clears the writes that were under way to its system, so
 * if one of those lands on top of it, that one's echo passes and reaches the other system too.
 *
 * <p>Why the traffic stops: such an echo never clears a write in turn. If one is expected, that
 * will land later, and the echo is dropped. Were cleared writes simply forgotten, three edits could
 * chase each other round for ever, each clearing the record of the next.
 */
public record Ledger(Handle handle, Dialect dialect, String system, Instant now) {
  public static UUID digest(byte[] state) {
    return NewWork.digest(state);
  }

  /**
   * Locks a survivor, and makes sure that this transaction sees what those before it recorded.
   *
   * @return false if it has been merged away or erased
   */
  public boolean takeTurn(UUID survivor) {
    if (!sql().lock(survivor)) {
      return false;
    }
    String first = "insert into ${schema}.sync_turn (entity_id, turns) values (:survivor, 1)";
    Optional<Long> seen = sql().turns(survivor);
    if (seen.isPresent()
        ? !sql().countTurn(survivor, seen.get())
        : dialect.sets().insertIfAbsent(handle, first, row -> row.bind("survivor", survivor))
            == 0) {
      throw overtaken();
    }
    return true;
  }

  public static StoreException overtaken() {
    return new StoreException(
        "Another writer changed this entity meanwhile. Roll back and retry the whole transaction.",
        StoreException.Retry.TRANSACTION,
        null);
  }

  /** Files the write under the ID as given, so that it follows that ID through an unmerge. */
  public void add(CanonicalId entity, UUID digest, Duration expiry) {
    sql().delete(sql().expiredOf(entity, system, now));
    handle
        .createUpdate(
            """
            insert into ${schema}.sync_write (turn, entity_id, system_name, digest, echo, expires_at)
            values (%s, :entity, :system, :digest, 'EXPECTED', :expires)
            """
                .formatted(dialect.work().nextTurn()))
        .bind("entity", entity)
        .bind("system", system)
        .bind("digest", digest)
        .bind("expires", now.plus(expiry))
        .execute();
  }

  /** Takes in the system's latest state, and says whether it is to go no further. */
  public boolean absorbs(CanonicalId survivor, UUID digest) {
    List<Write> open =
        sql().writes(survivor, system, now).stream()
            .filter(write -> write.echo() != Echo.OVERTAKEN)
            .toList();
    List<Write> expected = open.stream().filter(write -> write.echo() == Echo.EXPECTED).toList();
    Optional<Write> own = open.stream().filter(write -> write.digest().equals(digest)).findFirst();
    if (own.isEmpty()) {
      mark(expected.stream(), Echo.CLEARED);
      return false;
    }
    mark(open.stream().filter(write -> write.turn() < own.get().turn()), Echo.OVERTAKEN);
    sql().delete(List.of(own.get().turn()));
    return !expected.isEmpty();
  }

  /**
   * Takes in a state that a later one has overtaken. Where we wrote one state twice, the later echo
   * may have used the earlier record. The records between them must not outlive their echoes.
   */
  public void dropOvertaken(CanonicalId survivor, UUID digest) {
    sql().writes(survivor, system, now).stream()
        .filter(write -> write.digest().equals(digest))
        .min(
            Comparator.comparing((Write write) -> write.echo() != Echo.OVERTAKEN)
                .thenComparing(Write::turn))
        .ifPresent(write -> sql().delete(List.of(write.turn())));
  }

  /** Raises the version that was seen for an alias's tenure, unless it is higher already. */
  public boolean advance(UUID tenure, long version) {
    String insert =
        "insert into ${schema}.sync_version (alias_id, version) values (:tenure, :version)";
    return dialect
                .sets()
                .insertIfAbsent(
                    handle, insert, row -> row.bind("tenure", tenure).bind("version", version))
            == 1
        || sql().raise(tenure, version);
  }

  private void mark(Stream<Write> writes, Echo echo) {
    sql().mark(writes.map(Write::turn).toList(), echo);
  }

  private SyncSql sql() {
    return handle.attach(SyncSql.class);
  }
}
