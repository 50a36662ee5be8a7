package dev.canonid.internal.sync;

import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import dev.canonid.SyncChange.Kind;
import dev.canonid.SyncCounts;
import dev.canonid.SystemName;
import dev.canonid.internal.engine.EngineContext;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs a sync: {@link ExtractScan}, {@link IdComparison}, {@link DiffCollector}, {@link
 * RetirementLimit}, and then the {@link GroupQueue} twice, once as the plan and once in earnest.
 *
 * <p>It keeps no record of its progress. Each transaction leaves its entities as the table wants
 * them, so a second run finds no difference there, and never needs to touch what the first did.
 */
public final class ExtractSync {
  /** Sums results. */
  private static final class Tally {
    private final Map<SystemName, Map<Kind, Long>> changes = new HashMap<>();
    private long entitiesCreated;
    private long rowsSuppressed;

    void add(GroupResult result) {
      entitiesCreated += result.entitiesCreated;
      rowsSuppressed += result.rowsSuppressed;
      result.changes.forEach(
          change ->
              changes
                  .computeIfAbsent(change.alias().systemName(), any -> new EnumMap<>(Kind.class))
                  .merge(change.kind(), 1L, Long::sum));
    }
  }

  private final EngineContext context;
  private final SyncRequest request;
  private final ProblemLog problems;
  private final GroupQueue queue;

  private ExtractSync(
      EngineContext context, SyncRequest request, ProblemLog problems, GroupQueue queue) {
    this.context = context;
    this.request = request;
    this.problems = problems;
    this.queue = queue;
  }

  public static LoadReport run(EngineContext context, Stream<LoadRow> table, LoadOptions options) {
    SyncRequest request = SyncRequest.of(options, context);
    Rules rules = context.rulesCache().of(context.store().rules()).rules();
    if (!options.isKeyedByCanonicalId()) {
      rules.requireSystem(request.type(), request.key());
    }
    request.sync().systems().forEach(system -> rules.requireSystem(request.type(), system));
    if (request.sync().reviewSource().isPresent()) {
      // A store without reviews says so here, before anything is read or changed.
      context.execute(draft -> draft.store().propose(List.of()));
    }
    try (ProblemLog problems = new ProblemLog(options.problemSink());
        GroupQueue queue = new GroupQueue(context, request)) {
      ExtractSync sync = new ExtractSync(context, request, problems, queue);
      ExtractScan read = sync.fillQueue(table);
      sync.plan();
      return sync.carryOut(read);
    }
  }

  private ExtractScan fillQueue(Stream<LoadRow> table) {
    try (ExternalSorter<IdOccurrence> occurrences =
            new ExternalSorter<>(IdOccurrence::pack, IdOccurrence::unpack);
        ExternalSorter<EntityDiff> filed = EntityDiff.sorter();
        ExternalSorter<EntityDiff> differences = EntityDiff.sorter()) {
      ExtractScan read = new ExtractScan(request, occurrences, filed, problems);
      read.read(context, table);
      problems.refuseIfBlocked();

      Map<SystemName, Long> live =
          IdComparison.run(context.store(), request, read.systems, occurrences, filed);
      int cap = context.rulesCache().current().rules().of(request.type()).cap();
      DiffCollector.gather(request, cap, filed, problems, differences::add);
      problems.refuseIfBlocked();

      EntityGroups groups = new EntityGroups(Runtime.getRuntime().maxMemory());
      RetirementLimit limit =
          RetirementLimit.of(context.store(), request, live, differences, groups);
      if (!read.hasUsableRows) {
        problems.report();
        throw limit.forNoRows();
      }
      limit.refuseIfOverLimit();
      groups.refuseIfTooLarge();
      differences.forEach(diff -> queue.add(groups.rootOf(diff.owner()), diff));
      return read;
    }
  }

  private void plan() {
    Tally plan = new Tally();
    queue.update(
        false,
        result -> {
          plan.add(result);
          // The others are met again, if the sync goes ahead.
          result.problems.stream().filter(ProblemLog.Entry::blocks).forEach(problems::add);
        });
    problems.refuseIfBlocked();
    request.sync().planSink().accept(new SyncCounts(plan.changes));
  }

  private LoadReport carryOut(ExtractScan read) {
    Tally done = new Tally();
    queue.update(
        !request.load().isDryRun(),
        result -> {
          done.add(result);
          result.problems.forEach(problems::add);
          result.changes.forEach(request.sync().changeSink());
        });
    problems.report();
    SyncCounts counts = new SyncCounts(done.changes);
    return new LoadReport(
        read.rows,
        done.entitiesCreated,
        counts.count(Kind.ADDED) + counts.count(Kind.RETURNED),
        0,
        read.placeholders,
        problems.rowsLeftOut,
        problems.cellsLeftOut,
        problems.reported,
        read.rowsSuppressed + done.rowsSuppressed,
        counts.count(Kind.RETURNED),
        0,
        Optional.of(counts));
  }
}
