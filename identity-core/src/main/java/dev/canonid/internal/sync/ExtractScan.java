package dev.canonid.internal.sync;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.EntityType;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import dev.canonid.SystemName;
import dev.canonid.internal.engine.AliasResolver;
import dev.canonid.internal.engine.EngineContext;
import dev.canonid.internal.engine.RuleGuard;
import dev.canonid.internal.engine.WriteDraft;
import dev.canonid.internal.load.BulkLoad;
import dev.canonid.internal.load.ParsedRow;
import dev.canonid.internal.load.RowParser;
import dev.canonid.internal.load.TenureHistory;
import dev.canonid.internal.sync.IdOccurrence.Source;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the table: finds each row's entity, files the row under it, and notes each ID. */
final class ExtractScan {
  /**
   * A row with its usable IDs.
   *
   * @param ids the key is first, unless the row is passed over
   */
  private record Read(LoadRow row, ParsedRow parsed, List<AliasKey> ids) {}

  /**
   * A batch of rows, and what the map says of their keys and canonical IDs.
   *
   * @param named the entities whose canonical IDs the rows give
   * @param returning the rows whose retired keys go back to their last holders, with those tenures
   * @param withNewHistory the rows that tell of a past which the map lacks
   */
  private record Batch(
      Rules rules,
      List<Read> rows,
      Map<AliasKey, CanonicalId> holders,
      Map<CanonicalId, EntityRow> named,
      ChangesSinceExtract changes,
      Set<Read> suppressed,
      Map<Read, TenureRow> returning,
      Set<Read> withNewHistory) {}

  private final SyncRequest request;
  private final ExternalSorter<IdOccurrence> occurrences;
  private final ExternalSorter<EntityDiff> filed;
  private final ProblemLog problems;
  private final List<LoadRow> unread = new ArrayList<>();
  private int unreadCells;

  /** The synced systems, and the others in which the table has an ID. */
  final Set<SystemName> systems;

  /** Whether any row was neither passed over by the caller nor left out. */
  boolean hasUsableRows;

  long rows;
  long rowsSuppressed;
  long placeholders;

  ExtractScan(
      SyncRequest request,
      ExternalSorter<IdOccurrence> occurrences,
      ExternalSorter<EntityDiff> filed,
      ProblemLog problems) {
    this.request = request;
    this.occurrences = occurrences;
    this.filed = filed;
    this.problems = problems;
    this.systems = new HashSet<>(request.sync().systems());
  }

  /** Has the stream push its rows, so that one which flattens others holds none back. */
  void read(EngineContext context, Stream<LoadRow> table) {
    table
        .sequential()
        .filter(row -> !RowParser.isBlank(row))
        .forEachOrdered(
            row -> {
              unread.add(row);
              unreadCells += row.cells().size();
              if (unread.size() >= request.load().batchSize()
                  || unreadCells >= BulkLoad.MAX_BATCH_CELLS) {
                readBatch(context);
              }
            });
    readBatch(context);
  }

  private void readBatch(EngineContext context) {
    Batch batch = context.write(draft -> lookUp(draft, unread));
    batch.rows().forEach(read -> file(read, batch));
    unread.clear();
    unreadCells = 0;
  }

  private Batch lookUp(WriteDraft draft, List<LoadRow> next) {
    Rules rules = draft.guard().rules();
    RowParser parser = new RowParser(draft.guard(), draft.now(), request.load());
    List<Read> rows = next.stream().map(row -> parse(parser, rules, row)).toList();
    ChangesSinceExtract changes = new ChangesSinceExtract(draft.store(), request);
    Batch batch =
        new Batch(
            rules,
            rows,
            new HashMap<>(),
            new HashMap<>(),
            changes,
            new HashSet<>(),
            new HashMap<>(),
            new HashSet<>());
    Set<AliasKey> keys = rows.stream().flatMap(read -> keyOf(read).stream()).collect(toSet());
    List<TenureRow> tenures = new ArrayList<>(changes.readIds(keys));
    tenures.stream()
        .filter(TenureRow::isLive)
        .forEach(tenure -> batch.holders().put(tenure.key(), tenure.survivor()));
    Set<CanonicalId> given =
        rows.stream()
            .map(read -> read.parsed().canonicalId())
            .filter(Objects::nonNull)
            .collect(toSet());
    draft.store().entities(given).forEach(row -> batch.named().put(row.id(), row));
    changes.readEntities(batch.named().values().stream().map(EntityRow::survivor).toList());

    List<Read> loaded = rows.stream().filter(read -> !read.row().isPassedOver()).toList();
    draft.readSuppressions(loaded.stream().flatMap(ExtractScan::allIds).toList());
    for (Read read : loaded) {
      if (allIds(read).anyMatch(draft::isSuppressed)
          || namedBy(read, batch)
              .filter(named -> ParsedRow.isSuppressed(draft, named))
              .isPresent()) {
        batch.suppressed().add(read);
      }
    }
    Set<AliasKey> dated = TenureHistory.datedIds(loaded.stream().map(Read::parsed));
    draft.rows().readKeys(dated);
    tenures.addAll(draft.store().tenuresWithKeys(dated));
    compareWithHistory(draft, new TenureHistory(draft, tenures), loaded, batch);
    return batch;
  }

  private void compareWithHistory(
      WriteDraft draft, TenureHistory history, List<Read> loaded, Batch batch) {
    List<Read> keyless =
        loaded.stream()
            .filter(
                read ->
                    keyOf(read)
                        .filter(key -> !batch.holders().containsKey(key))
                        .flatMap(history::lastEnded)
                        .isPresent())
            .toList();
    draft.rows().readKeys(keyless.stream().flatMap(read -> read.ids().stream()).toList());
    Map<Read, TenureRow> lastTenures =
        keyless.stream()
            .collect(
                toMap(
                    read -> read,
                    read -> history.lastEnded(read.ids().get(0)).orElseThrow(),
                    (one, same) -> one));
    draft.rows().readLiveTenures(lastTenures.values().stream().map(TenureRow::survivor).toList());
    lastTenures.keySet().removeIf(read -> history.formerHolderOfKey(read.parsed()).isEmpty());
    batch.returning().putAll(lastTenures);
    for (Read read : loaded) {
      ParsedRow row = read.parsed();
      if (storedEntity(read, batch)
          .map(id -> history.isNewTo(id, row))
          .orElse(!row.ended().isEmpty())) {
        batch.withNewHistory().add(read);
      }
    }
  }

  private static Stream<AliasKey> allIds(Read read) {
    return read.parsed().allCells().stream().map(ParsedRow.Cell::key);
  }

  /** The survivor that the row's key leads to, or else its canonical ID. */
  private Optional<CanonicalId> storedEntity(Read read, Batch batch) {
    return keyOf(read)
        .map(batch.holders()::get)
        .or(() -> namedBy(read, batch).map(EntityRow::survivor));
  }

  private static Optional<EntityRow> namedBy(Read read, Batch batch) {
    return Optional.ofNullable(read.parsed().canonicalId()).map(batch.named()::get);
  }

  private Read parse(RowParser parser, Rules rules, LoadRow row) {
    ParsedRow parsed = parser.parse(row);
    if (!isOfSyncedType(row)) {
      LoadProblem problem =
          new LoadProblem(
              row.line(),
              "entity_type",
              row.type(),
              "The sync is of " + request.type() + ".",
              true,
              List.of());
      return new Read(row, ParsedRow.leftOut(row.line(), 0, List.of(problem)), List.of());
    }
    List<AliasKey> ids = new ArrayList<>();
    if (row.isPassedOver()) {
      // Its IDs are spared even if it has no key, or would be left out.
      for (LoadRow.Cell cell : row.cells()) {
        aliasOf(cell).map(alias -> AliasResolver.storedKeyOrNull(alias, rules)).ifPresent(ids::add);
      }
    } else {
      parsed.cells().forEach(cell -> ids.add(cell.key()));
    }
    return new Read(row, parsed, ids);
  }

  private void file(Read read, Batch batch) {
    if (read.row().isPassedOver()) {
      spare(read, batch, Source.PASSED_OVER);
      return;
    }
    rows++;
    hasUsableRows |= !read.parsed().isLeftOut();
    if (batch.suppressed().contains(read)) {
      rowsSuppressed++;
      spare(read, batch, Source.WITHHELD);
      return;
    }
    ParsedRow row = read.parsed();
    placeholders += row.placeholders();
    if (namedBy(read, batch).filter(EntityRow::erased).isPresent()) {
      // No correction of the map could make this row fit, so it must not stop every later sync.
      String id = String.valueOf(row.canonicalId());
      LoadProblem problem =
          new LoadProblem(
              row.line(), ParsedRow.CANONICAL_ID, id, "This entity was erased.", true, List.of());
      problems.add(new ProblemLog.Entry(problem, false));
      spare(read, batch, Source.WITHHELD);
      return;
    }
    for (LoadProblem problem : row.problems()) {
      boolean blocks =
          problem.wholeRow()
              ? hasSyncedId(read.row(), batch.rules())
              : request.isSynced(problem.column());
      problems.add(new ProblemLog.Entry(problem, blocks));
    }
    if (!row.isLeftOut()) {
      claim(read, batch);
    }
  }

  private void claim(Read read, Batch batch) {
    ParsedRow row = read.parsed();
    AliasKey key = keyOf(read).orElse(null);
    Optional<TenureRow> lastOfKey = Optional.ofNullable(batch.returning().get(read));
    Optional<CanonicalId> stored =
        storedEntity(read, batch).or(() -> lastOfKey.map(TenureRow::survivor));
    EntityRef owner =
        stored
            .or(() -> Optional.ofNullable(row.canonicalId()))
            .map(EntityRef::of)
            .orElseGet(() -> EntityRef.ofNewKey(requireNonNull(key).key()));
    boolean disagrees =
        row.canonicalId() != null
            && stored.isPresent()
            && !stored.equals(namedBy(read, batch).map(EntityRow::survivor));
    boolean withheld = key != null && batch.changes().isOutdated(row, disagrees);
    for (AliasKey id : read.ids()) {
      Source source = id.equals(key) ? Source.KEY : Source.CELL;
      systems.add(id.system());
      occurrences.add(IdOccurrence.of(id, withheld ? Source.WITHHELD : source, row.line(), owner));
    }
    boolean isNewWithoutIds = stored.isEmpty() && read.ids().isEmpty();
    if (withheld || disagrees || isNewWithoutIds || batch.withNewHistory().contains(read)) {
      filed.add(EntityDiff.of(IdDifference.ofRow(row.line(), owner)));
    }
    // From here on, a row whose key goes back is like one that names its entity itself.
    String canonicalId =
        lastOfKey.map(last -> last.holder().toString()).or(read.row()::canonicalId).orElse("");
    LoadRow usable =
        LoadRow.of(row.line(), read.row().type())
            .withCanonicalId(canonicalId)
            .withCreatedAt(read.row().createdAt().orElse(""))
            .withEndedAt(row.end() == null ? "" : row.end().toString());
    for (ParsedRow.Cell cell : row.allCells()) {
      usable = usable.with(cell.written().system(), cell.written().value());
    }
    filed.add(EntityDiff.of(owner, usable));
  }

  private void spare(Read read, Batch batch, Source source) {
    Optional<EntityRef> owner = storedEntity(read, batch).map(EntityRef::of);
    owner.ifPresent(known -> filed.add(EntityDiff.of(known, read.row().passedOver())));
    for (AliasKey id : read.ids()) {
      if (request.isSynced(id.system())) {
        occurrences.add(IdOccurrence.of(id, source, read.row().line(), EntityRef.ofNewKey("")));
      }
    }
  }

  private Optional<AliasKey> keyOf(Read read) {
    return read.ids().stream().filter(id -> id.system().equals(request.key())).findFirst();
  }

  private boolean hasSyncedId(LoadRow row, Rules rules) {
    return row.cells().stream()
        .filter(cell -> request.isSynced(cell.system()))
        .anyMatch(
            cell -> aliasOf(cell).filter(alias -> RuleGuard.isPlaceholder(rules, alias)).isEmpty());
  }

  private boolean isOfSyncedType(LoadRow row) {
    try {
      return row.type().equals(request.type().value())
          || EntityType.of(row.type()).equals(request.type());
    } catch (IllegalArgumentException notAType) {
      return false;
    }
  }

  private Optional<Alias> aliasOf(LoadRow.Cell cell) {
    try {
      return Optional.of(Alias.of(request.type().value(), cell.system(), cell.value()));
    } catch (IllegalArgumentException notAnId) {
      return Optional.empty();
    }
  }
}
