package dev.canonid.spi;

import dev.canonid.CanonicalId;
import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.SystemName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Loads rows, a batch to a transaction. */
final class Load {
  /** Ends a batch of wide rows early, which bounds its memory. */
  private static final int MAX_BATCH_CELLS = 20_000;

  private record Loaded(LoadTally tally, boolean onlyNewKeys) {}

  private Load() {}

  static LoadReport run(Context context, Stream<LoadRow> rows, LoadOptions options) {
    LoadTally total = new LoadTally();
    Iterator<LoadRow> source = rows.iterator();
    boolean onlyNewKeys = true;
    while (source.hasNext()) {
      List<LoadRow> batch = nextBatch(source, options.batchSize());
      // A first load skips the look-ups, until the unique key once proves that wrong.
      AtomicBoolean guess = new AtomicBoolean(onlyNewKeys && total.aliasesAdded > 0);
      Loaded loaded =
          context.write(draft -> loadBatch(draft, batch, options, guess.getAndSet(false)));
      onlyNewKeys &= loaded.onlyNewKeys();
      LoadTally done = loaded.tally();
      done.problems.forEach(options.problemSink());
      total.add(done);
    }
    return total.toReport();
  }

  private static List<LoadRow> nextBatch(Iterator<LoadRow> source, int size) {
    List<LoadRow> batch = new ArrayList<>();
    int cells = 0;
    while (batch.size() < size && cells < MAX_BATCH_CELLS && source.hasNext()) {
      LoadRow row = source.next();
      if (!row.cells().isEmpty() || row.canonicalId().isPresent()) {
        batch.add(row);
        cells += row.cells().size();
      }
    }
    return batch;
  }

  private static Loaded loadBatch(
      Draft draft, List<LoadRow> batch, LoadOptions options, boolean assumeNew) {
    RowParser parser = new RowParser(draft.guard(), draft.now(), options);
    List<ParsedRow> rows = batch.stream().map(parser::parse).toList();
    Set<CanonicalId> ids = new HashSet<>();
    Set<AliasKey> keys = new HashSet<>();
    for (ParsedRow row : rows) {
      if (row.canonicalId() != null) {
        ids.add(row.canonicalId());
      }
      row.cells().forEach(cell -> keys.add(cell.key()));
    }
    if (assumeNew) {
      draft.rows().lock(ids, Set.of());
      draft.rows().assumeFree(keys);
    } else {
      draft.rows().lock(ids, keys);
    }
    draft.rows().readPrimaries(slotsToFill(draft.rows(), rows));

    LoadTally tally = new LoadTally();
    for (ParsedRow row : rows) {
      tally.add(new RowLoad(draft, row, options).run(), Integer.MAX_VALUE);
    }
    boolean onlyNewKeys = tally.aliasesAdded == keys.size();
    if (assumeNew && !onlyNewKeys) {
      // Only a key that is inserted puts the assumption to the test.
      throw new Restart();
    }
    return new Loaded(tally, onlyNewKeys);
  }

  /** Where rows will add to stored entities, so that one statement reads all those primaries. */
  private static Set<RowReader.Slot> slotsToFill(DraftRows stored, List<ParsedRow> rows) {
    Set<RowReader.Slot> slots = new HashSet<>();
    for (ParsedRow row : rows) {
      Set<CanonicalId> known = new HashSet<>();
      Set<SystemName> unknown = new HashSet<>();
      Optional.ofNullable(row.canonicalId())
          .flatMap(stored::findEntity)
          .ifPresent(entity -> known.add(entity.survivor()));
      for (ParsedRow.Cell cell : row.cells()) {
        stored
            .live(cell.key())
            .ifPresentOrElse(
                tenure -> known.add(tenure.survivor()), () -> unknown.add(cell.key().system()));
      }
      known.forEach(
          survivor -> unknown.forEach(system -> slots.add(new RowReader.Slot(survivor, system))));
    }
    return slots;
  }
}
