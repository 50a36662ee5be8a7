package dev.canonid.internal.load;

import static java.util.stream.Collectors.toSet;

import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.SystemName;
import dev.canonid.internal.engine.EngineContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads rows, a batch to a transaction.
 *
 * <p>A rival who takes one key undoes the whole batch, and a large batch gives rivals time to take
 * another. So each lost race halves the batch, and each commit doubles it again. A batch that meets
 * a rival's lock has lost too, so only a single row ever waits.
 *
 * <p>While the rows are new, two {@link BackgroundBatch}es are under way, so that the database
 * stores one while the next is read and planned. The source, the sink and the options' predicate
 * are called only on the loading thread.
 */
public final class BulkLoad {
  /** Ends a batch of wide rows early, which bounds its memory. */
  public static final int MAX_BATCH_CELLS = 20_000;

  /** A smaller batch is not worth a thread, or a further round trip. */
  private static final int LARGE_BATCH = 100;

  private static final int CONNECTIONS = 2;
  private static final int MAX_NEW_BEFORE_GUESSING = 64;

  private final EngineContext context;
  private final LoadOptions options;
  private final LoadCounts total = new LoadCounts();
  private final BatchPlanner planner = new BatchPlanner();

  /** The context for other threads. Null if the store allows none. */
  private final @Nullable EngineContext shared;

  private final Deque<BackgroundBatch> underWay = new ArrayDeque<>();
  private int size;

  /** How many batches in a row have had only new IDs, and how many it takes to guess again. */
  private int newInARow;

  private int newBeforeGuessing = 1;

  private BulkLoad(EngineContext context, LoadOptions options) {
    this.context = context;
    this.options = options;
    this.size = options.batchSize();
    this.shared =
        context.shortcuts().forOtherThreads().map(store -> context.on(store, store)).orElse(null);
  }

  public static LoadReport run(EngineContext context, Stream<LoadRow> rows, LoadOptions options) {
    BulkLoad load = new BulkLoad(context, options);
    try {
      load.loadAll(rows.iterator());
    } finally {
      load.abandonAll();
    }
    return load.total.toReport();
  }

  private void loadAll(Iterator<LoadRow> source) {
    while (true) {
      List<LoadRow> batch;
      try {
        batch = nextBatch(source, options.batchSize());
      } catch (RuntimeException unreadable) {
        // The batches before the fault are stored and reported, as they would be one at a time.
        finishAllBut(0);
        throw unreadable;
      }
      finishAllBut(mayOverlap(batch) ? CONNECTIONS - 1 : 0);
      if (batch.isEmpty()) {
        return;
      } else if (shared != null && guesses() && isWorthAThread(batch)) {
        start(shared, batch);
      } else {
        finishAllBut(0);
        commitAll(batch);
      }
    }
  }

  private static List<LoadRow> nextBatch(Iterator<LoadRow> source, int size) {
    List<LoadRow> batch = new ArrayList<>();
    int cells = 0;
    while (batch.size() < size && cells < MAX_BATCH_CELLS && source.hasNext()) {
      LoadRow row = source.next();
      if (!RowParser.isBlank(row) && !row.isPassedOver()) {
        batch.add(row);
        cells += row.cells().size();
      }
    }
    return batch;
  }

  /** Whether to skip the look-ups, and leave it to the unique keys to show that the IDs are new. */
  private boolean guesses() {
    return newInARow >= newBeforeGuessing;
  }

  private void guessedWrong() {
    newInARow = 0;
    newBeforeGuessing = Math.min(2 * newBeforeGuessing, MAX_NEW_BEFORE_GUESSING);
  }

  /** An interrupt is left to the write that it would end, which another thread would not notice. */
  private boolean isWorthAThread(List<LoadRow> batch) {
    return batch.size() >= LARGE_BATCH
        && batch.size() <= size
        && !Thread.currentThread().isInterrupted();
  }

  /** An entity's rows may straddle two batches, of which the second must then see the first. */
  private boolean mayOverlap(List<LoadRow> batch) {
    return !batch.isEmpty()
        && !underWay.isEmpty()
        && Collections.disjoint(canonicalIds(batch), canonicalIds(underWay.getLast().rows()));
  }

  private static Set<String> canonicalIds(List<LoadRow> batch) {
    return batch.stream().map(LoadRow::canonicalId).flatMap(Optional::stream).collect(toSet());
  }

  private void start(EngineContext onAnyThread, List<LoadRow> batch) {
    LoadOptions fixed = options.withMultiValued(multiValuedIn(batch)::contains);
    BackgroundBatch next =
        new BackgroundBatch(
            onAnyThread,
            batch,
            draft -> planner.planAsNew(draft, batch, fixed).counts(),
            underWay.peekLast());
    underWay.add(next);
    next.start();
  }

  /** Asks the caller's predicate here, since it need not be thread-safe. */
  private Set<SystemName> multiValuedIn(List<LoadRow> batch) {
    Set<String> names = new HashSet<>();
    batch.forEach(row -> row.cells().forEach(cell -> names.add(cell.system())));
    return names.stream()
        .flatMap(BulkLoad::systemIfValid)
        .filter(options::isMultiValued)
        .collect(toSet());
  }

  private static Stream<SystemName> systemIfValid(String name) {
    try {
      return Stream.of(SystemName.of(name));
    } catch (IllegalArgumentException reportedByThePlan) {
      return Stream.empty();
    }
  }

  /** Reports the oldest batches that are under way. One that has failed is loaded again here. */
  private void finishAllBut(int batches) {
    while (underWay.size() > batches) {
      Optional<LoadCounts> committed = underWay.getFirst().result();
      if (committed.isPresent()) {
        report(committed.get());
        underWay.removeFirst().reported();
      } else {
        guessedWrong();
        abandonAll().forEach(this::commitAll);
      }
    }
  }

  /** Ends the threads, and returns the rows that they had. */
  private List<List<LoadRow>> abandonAll() {
    underWay.forEach(BackgroundBatch::abandon);
    List<List<LoadRow>> batches = underWay.stream().map(BackgroundBatch::rows).toList();
    underWay.clear();
    return batches;
  }

  private void commitAll(List<LoadRow> batch) {
    for (List<LoadRow> open = batch; !open.isEmpty(); ) {
      open = open.subList(commitSome(open), open.size());
    }
  }

  /** Loads the first of the rows in one transaction, and returns how many. */
  private int commitSome(List<LoadRow> open) {
    boolean guesses = guesses();
    AtomicInteger attempts = new AtomicInteger();
    BatchPlanner.Plan loaded =
        context.write(
            draft -> {
              int attempt = attempts.incrementAndGet();
              if (attempt > (guesses ? 2 : 1)) {
                size = Math.max(1, Math.min(size, open.size()) / 2);
              }
              List<LoadRow> batch = open.subList(0, Math.min(size, open.size()));
              if (batch.size() >= LARGE_BATCH) {
                draft.saveEntriesLast(() -> {});
              }
              return guesses && attempt == 1
                  ? planner.planAsNew(draft, batch, options)
                  : planner.plan(draft, batch, options);
            });
    size = Math.min(2 * size, options.batchSize());
    if (guesses && attempts.get() > 1) {
      guessedWrong();
    } else {
      newInARow = loaded.onlyNewKeys() ? Math.min(newInARow + 1, newBeforeGuessing) : 0;
    }
    report(loaded.counts());
    return loaded.rows();
  }

  private void report(LoadCounts counts) {
    counts.problems.forEach(options.problemSink());
    total.add(counts);
  }
}
