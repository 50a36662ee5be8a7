package dev.canonid.jdbc.internal.work;

import dev.canonid.RuleViolationException;
import dev.canonid.Rules;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.RowSets;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect;
import dev.canonid.jdbc.internal.kit.dialect.KitDialect.Sorted;
import dev.canonid.jdbc.internal.kit.dialect.KitFormat;
import dev.canonid.jdbc.internal.work.WaitCondition.ForHolder;
import dev.canonid.jdbc.work.WorkState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/**
 * Wakes parked rows by joining them to live mappings, at a cost that does not grow with their
 * number.
 *
 * <p>Each look takes one page of parked rows, so every row has its turn. While there is more than a
 * page, looks are a second apart, and each also starts from the newest aliases. That finds most
 * mappings at once; the pages find the rest, such as those that a merge made.
 *
 * <p>An alias that was bound and retired between two looks wakes its rows too, since a handler may
 * ask who held it at some time. It does so once, as other handlers miss it again.
 *
 * <p>Of several mappings that a row waits for, the joins watch one. When that has come, they watch
 * the first that is still missing, and the row is woken once there is none.
 *
 * <p>A row that is parked behind {@link MappingPendingException} work is also woken when that ends,
 * and once when it comes to rest. A row that waits for a review is left to that.
 */
public final class ParkedWorkWaker {
  private static final int PAGE = 1_000;
  private static final int NEW_ALIASES = 5_000;
  private static final Duration NEW = Duration.ofSeconds(5);
  private static final long PAGE_GAP_NANOS = Duration.ofSeconds(1).toNanos();
  private static final UUID START = new UUID(0, 0);

  /** A row that waits for an erased entity is woken too, for its feature to end it. */
  private record Parked(UUID id, boolean wakes) {}

  private record Waiting(UUID id, ForHolder holder) {}

  private final Database database;
  private final String page;
  private final List<String> fromNewAliases;
  private final ReentrantLock looking = new ReentrantLock();
  private UUID after = START;
  private boolean crowded;
  private long lastLook = System.nanoTime() - PAGE_GAP_NANOS;

  public ParkedWorkWaker(Database database) {
    this.database = database;
    RowSets sets = database.dialect().sets();
    String parked =
        KitDialect.of(database.dialect())
            .inState("PARKED", " and id > :after and " + KitFormat.IS_KNOWN, Sorted.BY_ID);
    page =
        """
        select w.id, not %1$s and (
          a.id is not null or t.id is not null or coalesce(e.erased, false)
          or (w.behind is not null and (c.id is null or c.state in ('DONE', 'LATE', 'DISCARDED')
            or (%2$s and c.state in ('DEAD', 'PARKED', 'HELD'))))
          or (w.behind is null and %2$s and exists (
            select 1 from ${schema}.alias r
            where r.entity_type = w.wait_type and r.system_name = w.wait_system and r.match_key = w.wait_key
              and r.ended_at > w.created_at))) as wakes
        from (select id, wait_type, wait_system, wait_key, wait_id, wait_entity, attempts, created_at, behind
              from %3$s limit %4$s) w
        """
                .formatted(
                    WorkRowMapper.WAITS_FOR_REVIEW, WorkRowMapper.WAKES_ON_ANY_NEWS, parked, PAGE)
            + sets.probe(
                "alias",
                "a",
                "a.entity_type = w.wait_type and a.system_name = w.wait_system and a.match_key = w.wait_key and a.live = true")
            + sets.probe("entity", "e", "e.id = w.wait_entity")
            + sets.probePrimary("e.survivor_id", "w.wait_system")
            + sets.probe("work", "c", "c.id = w.behind")
            + "order by w.id";
    fromNewAliases =
        Stream.of(
                sets.probe("work", "w", "w.wait_key = a.match_key", "work_wait_key"),
                sets.probe("work", "w", "w.wait_entity = a.holder_id", "work_wait_entity"))
            .map(
                probe ->
                    "select w.id from (select * from ${schema}.alias where id > :since order by id limit "
                        + NEW_ALIASES
                        + ") a"
                        + probe
                        + "where a.live and not "
                        + WorkRowMapper.WAITS_FOR_REVIEW
                        + " and concat(w.state, w.wait_type, ' ', w.wait_system) = concat('PARKED', a.entity_type, ' ', a.system_name)")
            .toList();
  }

  /**
   * Takes one look, unless another thread is doing so or the last was less than {@code gap} ago.
   *
   * @param beforeWrite runs before rows are woken, which may wait for a lock
   * @return whether it found rows to wake
   */
  public boolean look(Duration gap, Runnable beforeWrite) {
    return look(gap, false, beforeWrite);
  }

  /** Takes a look after a mapping was written. With many rows it starts from the newest aliases. */
  public boolean lookForNewMappings(Runnable beforeWrite) {
    return look(Duration.ZERO, true, beforeWrite);
  }

  private boolean look(Duration gap, boolean afterMapping, Runnable beforeWrite) {
    if (!looking.tryLock()) {
      return false;
    }
    try {
      Set<UUID> mapped = new TreeSet<>();
      boolean isPageDue =
          System.nanoTime() - lastLook >= (crowded ? PAGE_GAP_NANOS : gap.toNanos());
      if (isPageDue) {
        lastLook = System.nanoTime();
        mapped.addAll(mappedInNextPage());
      }
      if (crowded && (isPageDue || afterMapping)) {
        mapped.addAll(mappedByNewAliases());
      }
      if (!mapped.isEmpty()) {
        beforeWrite.run();
        wakeAll(mapped);
      }
      return !mapped.isEmpty();
    } finally {
      looking.unlock();
    }
  }

  public static Rules storedRules(Handle handle) {
    return Rules.parse(
        handle.createQuery("select properties from ${schema}.rule_set").mapTo(String.class).one());
  }

  /** Follows a change of the rules, which may give waiting aliases other keys. */
  public static void followRules(Handle handle, Database database) {
    Rules rules = storedRules(handle);
    // Only a process that has a system's function can tell its keys, so such work must run again.
    Set<UUID> unknownKeys = new TreeSet<>();
    for (Waiting row : waitingForAliases(handle, database.dialect().codec())) {
      Optional<ForHolder> rekeyed = rekeyed(row.holder(), rules);
      if (rekeyed.isEmpty()) {
        unknownKeys.add(row.id());
      } else if (!rekeyed.get().equals(row.holder())) {
        handle.execute(
            "update ${schema}.work set wait_key = ? where id = ?", rekeyed.get().key(), row.id());
      }
    }
    WorkRows rows = new WorkRows(handle, database);
    Predicate<ForHolder> isOutdated = each -> !rekeyed(each, rules).equals(Optional.of(each));
    for (UUID id :
        new WaitListQueries(rows).rowsWhere(list -> list.holders().stream().anyMatch(isOutdated))) {
      WorkRow row = rows.lock(id).orElse(null);
      if (row != null) {
        row.several = row.several.withHolders(each -> rekeyed(each, rules).orElse(each));
        rows.saveProgress(row);
        if (row.several.holders().stream().anyMatch(isOutdated)) {
          unknownKeys.add(id);
        }
      }
    }
    for (UUID id : unknownKeys) {
      handle.execute(
          "update ${schema}.work set attempts = 0 where id = ? and state = 'PARKED'", id);
      wake(handle, id);
    }
  }

  private static Optional<ForHolder> rekeyed(ForHolder holder, Rules rules) {
    try {
      return Optional.of(ForHolder.of(holder.alias(), rules));
    } catch (RuleViolationException missingFunction) {
      return Optional.empty();
    }
  }

  private static List<Waiting> waitingForAliases(Handle handle, ColumnCodec codec) {
    return handle
        .createQuery(
            "select id, wait_type, wait_system, wait_id, wait_key from ${schema}.work where wait_key >= ''")
        .map(
            (row, context) ->
                new Waiting(
                    codec.uuid(row, "id"),
                    new ForHolder(WorkRowMapper.awaitedAlias(row), row.getString("wait_key"))))
        .list();
  }

  private List<UUID> mappedInNextPage() {
    ColumnCodec codec = database.dialect().codec();
    List<Parked> rows =
        database.read(
            handle ->
                handle
                    .createQuery(page)
                    .bind("after", after)
                    .map(
                        (row, context) ->
                            new Parked(codec.uuid(row, "id"), row.getBoolean("wakes")))
                    .list());
    crowded = rows.size() == PAGE || !after.equals(START);
    after = rows.size() == PAGE ? rows.get(PAGE - 1).id() : START;
    return rows.stream().filter(Parked::wakes).map(Parked::id).toList();
  }

  private void wakeAll(Set<UUID> mapped) {
    database.write(
        handle -> {
          WorkRows work = new WorkRows(handle, database);
          Set<UUID> withLists = new WaitListQueries(work).rowsAmong(mapped);
          for (UUID id : mapped) {
            if (!withLists.contains(id) || !watchNext(work, id)) {
              wake(handle, id);
            }
          }
          return true;
        });
  }

  /**
   * Returns whether the row must go on waiting. It asks about the whole list, since another process
   * may have moved the watch since the page was read.
   */
  private static boolean watchNext(WorkRows rows, UUID id) {
    WorkRow row = rows.lock(id).filter(found -> found.state == WorkState.PARKED).orElse(null);
    if (row == null || rows.isAnyErased(row.allAwaited().entities())) {
      return false;
    }
    boolean anyNews = row.attempts == WorkRowMapper.attemptsFor(WorkRow.WakeRule.ON_ANY_NEWS);
    List<WaitCondition> unmet =
        new WaitListQueries(rows).unmet(row.allAwaited(), anyNews ? row.createdAt() : null);
    return !unmet.isEmpty() && rows.save(row.watching(unmet.get(0)));
  }

  // An alias's row ID is a UUIDv7, which begins with the time at which it was made.
  private List<UUID> mappedByNewAliases() {
    UUID since = new UUID(Instant.now().minus(NEW).toEpochMilli() << 16, 0);
    return database.read(
        handle ->
            fromNewAliases.stream()
                .flatMap(
                    query ->
                        handle
                            .createQuery(query)
                            .bind("since", since)
                            .mapTo(UUID.class)
                            .list()
                            .stream())
                .toList());
  }

  static void wake(Handle handle, UUID id) {
    handle
        .createUpdate(
            "update ${schema}.work set state = 'READY', token = token + 1, due_at = created_at where id = :id and state = 'PARKED'")
        .bind("id", id)
        .execute();
  }
}
