package dev.canonid.jdbc.numbers;

import static java.util.Objects.requireNonNull;

import dev.canonid.StoreException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.kit.KitAccess;
import java.sql.Connection;
import java.time.Clock;
import java.time.LocalDate;

/**
 * Draws numbers that people can read, such as {@code D261225001}, from daily counters in the map's
 * database:
 * <!-- snippet: numbers-gap-free -->
 *
 * <pre>{@code
 * SeriesFormat format = SeriesFormat.of("D", DateStyle.YYMMDD, 10);
 * Series orders = Series.of("order-number", format, ZoneId.of("Europe/Berlin"));
 * BusinessNumbers numbers = BusinessNumbers.of(identities, clock);
 *
 * CanonicalId order = CanonicalId.generate();
 * BusinessNumber number = numbers.on(connection).next(orders); // D261225001
 * identities.on(connection).alias(order, number.asAlias("order"));
 * connection.commit();
 * }</pre>
 *
 * <p>A series never gives a committed number twice, however many processes draw from it, and
 * whether they use {@link #next} or {@link #blocks}. Immutable and thread-safe.
 */
public final class BusinessNumbers {
  private final CounterTable counters;
  private final Clock clock;

  private BusinessNumbers(CounterTable counters, Clock clock) {
    this.counters = counters;
    this.clock = clock;
  }

  /**
   * Uses the map's database, schema and clock, and joins the transactions that this view of it
   * joins.
   */
  public static BusinessNumbers of(JdbcIdentities identities) {
    return of(identities, KitAccess.parts(identities).clock());
  }

  /** Like {@link #of(JdbcIdentities)}, on another clock. The time zone is always the series'. */
  public static BusinessNumbers of(JdbcIdentities identities, Clock clock) {
    return new BusinessNumbers(
        new CounterTable(KitAccess.database(identities)), requireNonNull(clock, "clock"));
  }

  /** Returns a view inside the connection's transaction, which it never ends. */
  public BusinessNumbers on(Connection connection) {
    return new BusinessNumbers(counters.on(requireNonNull(connection, "connection")), clock);
  }

  /**
   * Takes today's next number, without gaps. Other callers for this series wait until your
   * transaction ends, and a rollback gives the number back. The day is read before that wait. On
   * PostgreSQL the session's {@code lock_timeout} bounds the wait, as for any update of yours.
   * Elsewhere the map's {@link JdbcIdentities.Builder#lockTimeout lockTimeout} does, or {@code
   * innodb_lock_wait_timeout} if that is shorter.
   *
   * @throws SeriesExhaustedException if today's numbers no longer fit the format
   * @throws IllegalStateException if no transaction is open, so that no rollback could give the
   *     number back
   * @throws StoreException on a deadlock, or if a rival drew since the snapshot of a transaction
   *     above READ COMMITTED on PostgreSQL or H2. Retry the whole transaction.
   */
  public BusinessNumber next(Series series) {
    if (!counters.isInCallersTransaction()) {
      throw new IllegalStateException(
          "A gap-free number needs your transaction. Use on(connection) with auto-commit off, or draw from blocks(series, size).");
    }
    LocalDate day = series.today(clock);
    return new BusinessNumber(series, day, counters.takeOne(series, day));
  }

  /**
   * Returns a source that reserves numbers ahead, in transactions of its own. Make one for each
   * series, and share it.
   *
   * @param size how many numbers to reserve at a time, and so the most that a restart can skip
   */
  public NumberBlocks blocks(Series series, int size) {
    long capacity = series.format().dailyCapacity();
    if (size < 1 || size > capacity) {
      throw new IllegalArgumentException(
          "block size must be from 1 to the daily capacity of %s, was %s"
              .formatted(capacity, size));
    }
    return new NumberBlocks(counters.detached(), clock, series, size);
  }

  /**
   * Raises a day's counter, so that draws go on after a number that was issued elsewhere. It never
   * lowers a counter, so repeats and their order do not matter. Blocks that are already reserved
   * stay in use.
   *
   * @param number in the series' format; its date picks the counter
   * @return whether the counter rose
   * @throws IllegalArgumentException if the number has another form
   */
  public boolean continueAfter(Series series, String number) {
    BusinessNumber last = series.parse(number);
    return counters.raise(series, last.day(), last.sequence());
  }

  /** Returns how many of today's numbers are neither drawn nor reserved. It waits for no lock. */
  public long remainingToday(Series series) {
    long used = counters.lastUsed(series, series.today(clock));
    return Math.max(0, series.format().dailyCapacity() - used);
  }
}
