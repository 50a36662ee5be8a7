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
import java.util.stream.Stream;

/** Loads rows, a batch to a transaction. */
final class Load {
  /** Ends a batch of wide rows early, which bounds its memory. */
  private static final int MAX_BATCH_CELLS = 20_000;

  private Load() {}

  static LoadReport run(Context context, Stream<LoadRow> rows, LoadOptions options) {
    LoadTally total = new LoadTally();
    Iterator<LoadRow> source = rows.iterator();
    while (source.hasNext()) {
      List<LoadRow> batch = nextBatch(source, options.batchSize());
      LoadTally done = context.write(draft -> loadBatch(draft, batch, options));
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

  private static LoadTally loadBatch(Draft draft, List<LoadRow> batch, LoadOptions options) {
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
    draft.rows().lock(ids, keys);
    draft.rows().readPrimaries(slotsToFill(draft.rows(), rows));

    LoadTally tally = new LoadTally();
    for (ParsedRow row : rows) {
      tally.add(new RowLoad(draft, row, options).run(), Integer.MAX_VALUE);
    }
    return tally;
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
