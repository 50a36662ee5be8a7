package dev.canonid.internal.load;

import dev.canonid.CanonicalId;
import dev.canonid.LoadOptions;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import dev.canonid.internal.engine.DraftRows;
import dev.canonid.internal.engine.RestartException;
import dev.canonid.internal.engine.WriteDraft;
import dev.canonid.internal.shortcuts.WriterShortcuts;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.RowReader;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reads what a batch of one load needs, and plans its rows on a draft. Thread-safe. */
final class BatchPlanner {
  /** Ends a batch whose merges move large entities early, which bounds its memory. */
  private static final int MAX_BATCH_STATED = 50_000;

  /**
   * What a batch will do once its draft is saved.
   *
   * @param rows how many of its first rows were planned
   * @param onlyNewKeys whether it adds every ID that it has, and has some
   */
  record Plan(int rows, LoadCounts counts, boolean onlyNewKeys) {}

  /** A system that was empty when the load began has no past, until a row gives it one. */
  private final Map<Rules.Scope, Boolean> mayHavePast = new ConcurrentHashMap<>();

  Plan plan(WriteDraft draft, List<LoadRow> batch, LoadOptions options) {
    return plan(draft, batch, options, false);
  }

  /**
   * Plans all the rows without looking their IDs up. The draft cannot be saved if one is held.
   *
   * @throws RestartException if saving the draft would not test each of the IDs
   */
  Plan planAsNew(WriteDraft draft, List<LoadRow> batch, LoadOptions options) {
    return plan(draft, batch, options, true);
  }

  private Plan plan(WriteDraft draft, List<LoadRow> batch, LoadOptions options, boolean assumeNew) {
    if (batch.size() > 1) {
      WriterShortcuts.of(draft.store()).restartRatherThanWait(RestartException::new);
    }
    RowParser parser = new RowParser(draft.guard(), draft.now(), options);
    List<ParsedRow> rows = batch.stream().map(parser::parse).toList();
    Set<CanonicalId> ids = new HashSet<>();
    Set<AliasKey> keys = new HashSet<>(4 * rows.size());
    Set<Object> repeated = new HashSet<>();
    Set<AliasKey> ended = new HashSet<>();
    for (ParsedRow row : rows) {
      if (row.canonicalId() != null && !ids.add(row.canonicalId())) {
        repeated.add(row.canonicalId());
      }
      for (ParsedRow.Cell cell : row.allCells()) {
        if (!keys.add(cell.key())) {
          repeated.add(cell.key());
        }
      }
      row.ended().forEach(cell -> ended.add(cell.key()));
    }
    if (assumeNew && !ended.isEmpty()) {
      // No unique key would show that an ended tenure is there already.
      throw new RestartException();
    } else if (assumeNew) {
      draft.rows().lock(ids, Set.of());
      draft.rows().assumeFree(keys);
    } else {
      draft.rows().lock(ids, keys);
    }
    draft.readSuppressions(keys.stream().filter(key -> draft.rows().live(key).isEmpty()).toList());
    if (!assumeNew || !ids.isEmpty()) {
      draft.rows().readPrimaries(slotsToFill(draft.rows(), rows));
    }

    PrimaryReplacements replacements = new PrimaryReplacements(draft, rows);
    TenureHistory history = readHistory(draft, rows, keys, ended);
    StandaloneRows standalone = new StandaloneRows(draft, history, repeated);
    LoadCounts counts = new LoadCounts();
    int planned = 0;
    while (planned < rows.size() && draft.stated() < MAX_BATCH_STATED) {
      ParsedRow row = rows.get(planned++);
      counts.add(
          standalone
              .tryLoad(row)
              .orElseGet(() -> new RowLoader(draft, row, options, replacements, history).run()),
          Integer.MAX_VALUE);
    }
    boolean allNew = ended.isEmpty() && counts.aliasesAdded == keys.size();
    if (assumeNew && (!allNew || planned < rows.size())) {
      // Only a key that is inserted puts the assumption to the test.
      throw new RestartException();
    }
    return new Plan(planned, counts, allNew && !keys.isEmpty());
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
