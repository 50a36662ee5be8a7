package dev.canonid.jdbc.numbers;

import java.time.Clock;
import java.time.LocalDate;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Hands out a series' numbers from blocks that it reserves ahead. Numbers never repeat, but may be
 * skipped: a rollback gives none back, and the rest of a block is lost at midnight or when the
 * process ends. Those of two processes interleave. Thread-safe.
 */
public final class NumberBlocks {
  private final CounterTable counters;
  private final Clock clock;
  private final Series series;
  private final int size;

  // A monitor would pin a virtual thread while it waits for the database.
  private final Lock lock = new ReentrantLock();
  private LocalDate day = LocalDate.MIN;
  private long next = 1;
  private long last;

  NumberBlocks(CounterTable counters, Clock clock, Series series, int size) {
    this.counters = counters;
    this.clock = clock;
    this.series = series;
    this.size = size;
  }

  /**
   * Takes a number of today. To reserve a block it needs a connection from the pool, beside any
   * that the caller holds.
   *
   * @throws SeriesExhaustedException if this block is spent and all of today's are reserved
   */
  public BusinessNumber next() {
    lock.lock();
    try {
      LocalDate today = series.today(clock);
      if (next > last || !today.equals(day)) {
        CounterTable.Range block = counters.take(series, today, size);
        day = today;
        next = block.first();
        last = block.last();
      }
      return new BusinessNumber(series, day, next++);
    } finally {
      lock.unlock();
    }
  }
}
