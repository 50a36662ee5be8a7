package dev.canonid.jdbc.internal.work;

import dev.canonid.Violation;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.kit.dialect.KitFormat;
import dev.canonid.jdbc.internal.store.ChangeFeed;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.sqlobject.statement.SqlQuery;
import org.jdbi.v3.sqlobject.statement.SqlUpdate;
import org.jspecify.annotations.Nullable;

/** The stored positions of the feed's named readers, in whatever transaction the view is in. */
public record SubscriptionTable(Database database) {
  /**
   * How far a reader is behind.
   *
   * @param next when the first of those changes was made
   */
  public record Lag(String name, long position, long changes, @Nullable Instant next) {
    public Duration delayAt(Instant now) {
      return next != null && next.isBefore(now) ? Duration.between(next, now) : Duration.ZERO;
    }
  }

  /** The fixed statements. */
  public interface Sql {
    @SqlQuery("select feed_position from ${schema}.subscription where name = :name")
    Optional<Long> find(String name);

    @SqlUpdate(
        "update ${schema}.subscription set feed_position = :next where name = :name and feed_position = :previous")
    boolean move(String name, long previous, long next);

    @SqlUpdate("update ${schema}.subscription set feed_position = :position where name = :name")
    boolean set(String name, long position);

    @SqlUpdate("delete from ${schema}.subscription where name = :name")
    boolean remove(String name);

    @SqlQuery(
        """
        select s.name from ${schema}.subscription s cross join ${schema}.feed_head h
        where s.feed_position > h.feed_position order by s.name
        """)
    List<String> pastTheEnd();
  }

  private static final String COUNT_IF_BEHIND =
      """
      select count(*) from ${schema}.subscription s cross join ${schema}.feed_head h
      where s.name = %s and (s.feed_position < h.feed_position or %s is not null)
      """;

  /** Positions have no gaps, so only the entries that have none yet need counting. */
  private static final String LAGS =
      """
      select s.name, s.feed_position,
             greatest(h.feed_position - s.feed_position, 0)
               + (select count(*) from ${schema}.journal where feed_position is null) as changes,
             coalesce(
               (select min(j.changed_at) from ${schema}.journal j where j.feed_position = s.feed_position + 1),
               %s) as next_at
      from %s s cross join ${schema}.feed_head h
      order by s.name
      """;

  private static final String ONE_OR_NEW =
      """
      (select concat(:name, '') as name, coalesce(max(feed_position), 0) as feed_position
       from ${schema}.subscription where name = :name)""";

  public SubscriptionTable on(Connection connection) {
    return new SubscriptionTable(database.on(connection));
  }

  public Optional<Long> find(String name) {
    return run(sql -> sql.find(name));
  }

  /** Whether the reader is stored, and a committed entry lies after its position. */
  public boolean isBehind(String name) {
    String query = COUNT_IF_BEHIND.formatted("?", firstUnstamped());
    return database.read(handle -> handle.select(query, name).mapTo(int.class).one()) > 0;
  }

  /** Returns {@link #isBehind} as an SQL condition. A valid name needs no escaping. */
  public String behindCondition(String name) {
    String literal = "'" + InputLimits.name("a subscription's name", name) + "'";
    return "(" + COUNT_IF_BEHIND.formatted(literal, firstUnstamped()) + ") > 0";
  }

  /** Returns false if the name is taken, after waiting for a rival to end. */
  public boolean addIfAbsent(String name, long position) {
    return database.write(
        handle ->
            database
                    .dialect()
                    .sets()
                    .insertIfAbsent(
                        KitFormat.check(handle),
                        "insert into ${schema}.subscription (name, feed_position) values (:name, :position)",
                        insert -> insert.bind("name", name).bind("position", position))
                == 1);
  }

  /** Moves a reader in the open transaction, unless it is no longer at {@code previous}. */
  public boolean move(String name, long previous, long next) {
    return run(sql -> sql.move(name, previous, next));
  }

  /** Returns false if there is no such reader. */
  public boolean set(String name, long position) {
    return database.write(handle -> KitFormat.check(handle).attach(Sql.class).set(name, position));
  }

  /** Returns false if there is no such reader. */
  public boolean remove(String name) {
    return database.write(handle -> KitFormat.check(handle).attach(Sql.class).remove(name));
  }

  /** Measures every reader, in one statement. */
  public List<Lag> lags() {
    return database.read(
        handle ->
            read(handle.createQuery(LAGS.formatted(firstUnstamped(), "${schema}.subscription"))));
  }

  /** Measures one reader, which is at the beginning if it is not stored. */
  public Lag lagOf(String name) {
    String query = LAGS.formatted(firstUnstamped(), ONE_OR_NEW);
    return database.read(handle -> read(handle.createQuery(query).bind("name", name))).get(0);
  }

  private String firstUnstamped() {
    return "(select changed_at " + ChangeFeed.fromUnstamped(database.dialect()) + " limit 1)";
  }

  /** A restore of some tables can leave a reader past the end, where it would miss new entries. */
  public List<Violation> violations() {
    return run(Sql::pastTheEnd).stream()
        .map(
            name ->
                new Violation(
                    Violation.Invariant.FOLLOWED,
                    "Subscription %s is past the end of the feed, and will miss changes. Rewind it."
                        .formatted(name),
                    List.of(),
                    List.of(),
                    false))
        .toList();
  }

  private List<Lag> read(Query query) {
    return query
        .map(
            (row, context) ->
                new Lag(
                    row.getString("name"),
                    row.getLong("feed_position"),
                    row.getLong("changes"),
                    database.dialect().codec().instantOrNull(row, "next_at")))
        .list();
  }

  private <T> T run(Function<Sql, T> statement) {
    return database.read(handle -> statement.apply(handle.attach(Sql.class)));
  }
}
