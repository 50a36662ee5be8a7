package dev.canonid.internal.load;

import dev.canonid.CanonicalId;
import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import dev.canonid.internal.engine.DraftRows;
import dev.canonid.internal.engine.EngineContext;
import dev.canonid.internal.engine.RestartException;
import dev.canonid.internal.engine.WriteDraft;
import dev.canonid.internal.shortcuts.WriterShortcuts;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.RowReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Loads rows, a batch to a transaction.
 *
 * <p>A rival who takes one key undoes the whole batch, and a large batch gives rivals time to take
 * another. So each lost race halves the batch, and each commit doubles it again. A batch that meets
 * a rival's lock has lost too, so only a single row ever waits.
 */
public final class BulkLoad {
  /** Ends a batch of wide rows early, which bounds its memory. */
  public static final int MAX_BATCH_CELLS = 20_000;

  /** The same for a batch whose merges move large entities. */
  private static final int MAX_BATCH_STATED = 50_000;

  private record Loaded(int rows, LoadCounts counts, boolean onlyNewKeys) {}

  private final EngineContext context;
  private final LoadOptions options;
  private final LoadCounts total = new LoadCounts();

  /** A system that was empty when the load began has no past, until a row gives it one. */
  private final Map<Rules.Scope, Boolean> mayHavePast = new HashMap<>();

  private int size;
  private boolean onlyNewKeys = true;

  private BulkLoad(EngineContext context, LoadOptions options) {
    this.context = context;
    this.options = options;
    this.size = options.batchSize();
  }

  public static LoadReport run(EngineContext context, Stream<LoadRow> rows, LoadOptions options) {
    BulkLoad load = new BulkLoad(context, options);
    for (Iterator<LoadRow> source = rows.iterator(); source.hasNext(); ) {
      List<LoadRow> open = nextBatch(source, options.batchSize());
      while (!open.isEmpty()) {
        open = open.subList(load.commitSome(open), open.size());
      }
    }
    return load.total.toReport();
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

  /** Loads the first of the rows in one transaction, and returns how many. */
  private int commitSome(List<LoadRow> open) {
    // A first load skips the look-ups, until the unique key once proves that wrong.
    boolean guesses = onlyNewKeys && total.aliasesAdded > 0;
    AtomicInteger attempts = new AtomicInteger();
    Loaded loaded =
        context.write(
            draft -> {
              int attempt = attempts.incrementAndGet();
              if (attempt > (guesses ? 2 : 1)) {
                size = Math.max(1, Math.min(size, open.size()) / 2);
              }
              return plan(
                  draft, open.subList(0, Math.min(size, open.size())), guesses && attempt == 1);
            });
    size = Math.min(2 * size, options.batchSize());
    onlyNewKeys &= loaded.onlyNewKeys();
    loaded.counts().problems.forEach(options.problemSink());
    total.add(loaded.counts());
    return loaded.rows();
  }

  private Loaded plan(WriteDraft draft, List<LoadRow> batch, boolean guesses) {
    if (batch.size() > 1) {
      WriterShortcuts.of(draft.store()).restartRatherThanWait();
    }
    RowParser parser = new RowParser(draft.guard(), draft.now(), options);
    List<ParsedRow> rows = batch.stream().map(parser::parse).toList();
    Set<CanonicalId> ids = new HashSet<>();
    Set<AliasKey> keys = new HashSet<>();
    Set<AliasKey> ended = new HashSet<>();
    for (ParsedRow row : rows) {
      if (row.canonicalId() != null) {
        ids.add(row.canonicalId());
      }
      row.allCells().forEach(cell -> keys.add(cell.key()));
      row.ended().forEach(cell -> ended.add(cell.key()));
    }
    // No unique key would show that an ended tenure is there already.
    boolean assumeNew = guesses && ended.isEmpty();
    if (assumeNew) {
      draft.rows().lock(ids, Set.of());
      draft.rows().assumeFree(keys);
    } else {
      draft.rows().lock(ids, keys);
    }
    draft.readSuppressions(keys.stream().filter(key -> draft.rows().live(key).isEmpty()).toList());
    draft.rows().readPrimaries(slotsToFill(draft.rows(), rows));

    PrimaryReplacements replacements = new PrimaryReplacements(draft, rows);
    TenureHistory history = readHistory(draft, rows, keys, ended);
    LoadCounts counts = new LoadCounts();
    int planned = 0;
    while (planned < rows.size() && draft.stated() < MAX_BATCH_STATED) {
      counts.add(
          new RowLoader(draft, rows.get(planned++), options, replacements, history).run(),
          Integer.MAX_VALUE);
    }
    boolean allNew = ended.isEmpty() && counts.aliasesAdded == keys.size();
    if (assumeNew && !allNew) {
      // Only a key that is inserted puts the assumption to the test.
      throw new RestartException();
    }
    return new Loaded(planned, counts, allNew);
  }

  private TenureHistory readHistory(
      WriteDraft draft, List<ParsedRow> rows, Set<AliasKey> keys, Set<AliasKey> ended) {
    ended.forEach(key -> mayHavePast.put(scopeOf(key), true));
    Set<AliasKey> dated = TenureHistory.datedIds(rows.stream());
    List<AliasKey> wanted =
        keys.stream()
            .filter(key -> dated.contains(key) || draft.rows().live(key).isEmpty())
            .filter(key -> mayHavePast.computeIfAbsent(scopeOf(key), draft.store()::isInUse))
            .toList();
    return new TenureHistory(draft, draft.store().tenuresWithKeys(wanted));
  }

  private static Rules.Scope scopeOf(AliasKey key) {
    return new Rules.Scope(key.type(), key.system());
  }

  /** Where rows will add to stored entities, so that one statement reads all those primaries. */
  private static Set<RowReader.Slot> slotsToFill(DraftRows stored, List<ParsedRow> rows) {
    Set<RowReader.Slot> slots = new HashSet<>();
    for (ParsedRow row : rows) {
      for (CanonicalId survivor : row.survivorsIn(stored)) {
        row.cells().stream()
            .filter(cell -> stored.live(cell.key()).isEmpty())
            .forEach(cell -> slots.add(new RowReader.Slot(survivor, cell.key().system())));
      }
    }
    return slots;
  }
}
