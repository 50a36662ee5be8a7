package dev.canonid.jdbc.internal.sync;

import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.Format;
import dev.canonid.jdbc.internal.sync.SyncSql.Echo;
import dev.canonid.jdbc.internal.sync.SyncSql.Write;
import dev.canonid.jdbc.internal.work.NewWork;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Our writes to one system, and the versions that it has reported. The caller first takes the
 * entity's turn.
 *
 * <p>Why two systems end alike: a real edit clears the writes that were under way to its system, so
 * if one of those lands on top of it, that one's echo passes and reaches the other system too.
 *
 * <p>Why the traffic stops: were cleared writes simply forgotten, three edits could chase each
 * other round for ever, each clearing the record of the next. So the chain has two links. The
 * report of a cleared write may be a real edit: it passes, and marks the writes under way as
 * crossed. The report of a crossed write marks none. If a later one is expected, that lands on top,
 * and the report is dropped.
 */
public record Ledger(Handle handle, SyncSql sql, Dialect dialect, String system, Instant now) {
  public static UUID digest(byte[] state) {
    return NewWork.digest(state);
  }

  /**
   * Locks a survivor, and makes sure that this transaction sees what those before it recorded.
   *
   * @return false if it has been merged away or erased
   */
  public boolean takeTurn(UUID survivor) {
    // An erasure at REPEATABLE READ would otherwise miss what this transaction records.
    if (!dialect.work().touch(handle, survivor)) {
      Format.check(handle);
      return false;
    }
    String first = "insert into ${schema}.sync_turn (entity_id, turns) values (:survivor, 1)";
    Optional<Long> seen = sql.turns(survivor);
    if (seen.isPresent()
        ? !sql.countTurn(survivor, seen.get())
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
  public void add(CanonicalId entity, CanonicalId survivor, UUID digest, Duration expiry) {
    LongSupplier last =
        () -> sql.writes(survivor, system, now).stream().mapToLong(Write::turn).max().orElse(0);
    sql.delete(sql.expiredOf(entity, system, now));
    handle
        .createUpdate(
            """
            insert into ${schema}.sync_write (turn, entity_id, system_name, digest, echo, expires_at)
            values (%s, :entity, :system, :digest, 'EXPECTED', :expires)
            """
                .formatted(dialect.work().turnAfter(last)))
        .bind("entity", entity)
        .bind("system", system)
        .bind("digest", digest)
        .bind("expires", now.plus(expiry))
        .execute();
  }

  /** Takes in the system's latest state, and says whether it is to go no further. */
  public boolean absorbs(CanonicalId survivor, UUID digest) {
    return absorbs(survivor, digest, false);
  }

  /** Does the same for a state with a version, which may show it to be out of date. */
  public boolean absorbs(CanonicalId survivor, UUID digest, UUID tenure, long version) {
    Optional<Long> seen = sql.version(tenure);
    if ((seen.isEmpty() && addVersion(tenure, version)) || sql.raise(tenure, version)) {
      return absorbs(survivor, digest, seen.isPresent() && version - 1 == seen.get());
    }
    dropOvertaken(survivor, digest);
    return true;
  }

  /**
   * @param isNext whether its version follows the last without a gap. No write has then landed
   *     unreported, so one that is expected will land on top even of a real edit.
   */
  private boolean absorbs(CanonicalId survivor, UUID digest, boolean isNext) {
    List<Write> open =
        sql.writes(survivor, system, now).stream()
            .filter(write -> write.echo() != Echo.OVERTAKEN)
            .toList();
    Write own =
        open.stream().filter(write -> write.digest().equals(digest)).findFirst().orElse(null);
    if (own == null) {
      mark(open.stream().filter(write -> write.echo() != Echo.CLEARED), Echo.CLEARED);
      return false;
    }
    List<Write> underWay =
        open.stream()
            .filter(write -> write.echo() == Echo.EXPECTED && write.turn() > own.turn())
            .toList();
    mark(open.stream().filter(write -> write.turn() < own.turn()), Echo.OVERTAKEN);
    sql.delete(List.of(own.turn()));
    if (own.echo() == Echo.CLEARED && !isNext) {
      mark(underWay.stream(), Echo.CROSSED);
      return false;
    }
    return own.echo() == Echo.EXPECTED || !underWay.isEmpty();
  }

  /**
   * Takes in a state that a later one has overtaken. Where we wrote one state twice, the later echo
   * may have used the earlier record. The records between them must not outlive their echoes.
   */
  private void dropOvertaken(CanonicalId survivor, UUID digest) {
    sql.writes(survivor, system, now).stream()
        .filter(write -> write.digest().equals(digest))
        .min(
            Comparator.comparing((Write write) -> write.echo() != Echo.OVERTAKEN)
                .thenComparing(Write::turn))
        .ifPresent(write -> sql.delete(List.of(write.turn())));
  }

  private boolean addVersion(UUID tenure, long version) {
    String insert =
        "insert into ${schema}.sync_version (alias_id, version) values (:tenure, :version)";
    return dialect
            .sets()
            .insertIfAbsent(
                handle, insert, row -> row.bind("tenure", tenure).bind("version", version))
        == 1;
  }

  private void mark(Stream<Write> writes, Echo echo) {
    sql.mark(writes.map(Write::turn).toList(), echo);
  }
}
