package dev.canonid.internal.sync;

import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import dev.canonid.SyncChange.Kind;
import dev.canonid.SyncCounts;
import dev.canonid.SystemName;
import dev.canonid.internal.engine.Context;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs a sync: {@link Reading}, {@link Comparison}, {@link Differences}, {@link Losses}, and then
 * the {@link Agenda} twice, once as the plan and once in earnest.
 *
 * <p>It keeps no record of its progress. Each transaction leaves its entities as the table wants
 * them, so a second run finds no difference there, and never needs to touch what the first did.
 */
public final class Sync {
  /** Sums outcomes. */
  private static final class Tally {
    private final Map<SystemName, Map<Kind, Long>> changes = new HashMap<>();
    private long entitiesCreated;
    private long rowsSuppressed;

    void add(Outcome outcome) {
      entitiesCreated += outcome.entitiesCreated;
      rowsSuppressed += outcome.rowsSuppressed;
      outcome.changes.forEach(
          change ->
              changes
                  .computeIfAbsent(change.alias().systemName(), any -> new EnumMap<>(Kind.class))
                  .merge(change.kind(), 1L, Long::sum));
    }
  }

  private final Context context;
  private final Terms terms;
  private final Problems problems;
  private final Agenda agenda;

  private Sync(Context context, Terms terms, Problems problems, Agenda agenda) {
    this.context = context;
    this.terms = terms;
    this.problems = problems;
    this.agenda = agenda;
  }

  public static LoadReport run(Context context, Stream<LoadRow> table, LoadOptions options) {
    Terms terms = Terms.of(options, context.now());
    if (terms.sync().reviewSource().isPresent()) {
      // A store without reviews says so here, before anything is read or changed.
      context.execute(draft -> draft.store().propose(List.of()));
    }
    try (Problems problems = new Problems(options.problemSink());
        Agenda agenda = new Agenda(context, terms)) {
      Sync sync = new Sync(context, terms, problems, agenda);
      Reading read = sync.fillAgenda(table);
      sync.plan();
      return sync.carryOut(read);
    }
  }

  private Reading fillAgenda(Stream<LoadRow> table) {
    try (Spool<Mention> mentions = new Spool<>(Mention::pack, Mention::unpack);
        Spool<Dossier> filed = Dossier.spool();
        Spool<Dossier> differences = Dossier.spool()) {
      Reading read = new Reading(terms, mentions, filed, problems);
      read.read(context, table);
      problems.refuseIfBlocked();

      Map<SystemName, Long> live =
          Comparison.run(context.store(), terms, read.systems, mentions, filed);
      int cap = context.book().current().rules().of(terms.type()).cap();
      Differences.gather(terms, cap, filed, problems, differences::add);
      problems.refuseIfBlocked();

      Losses losses = Losses.of(context.store(), terms, live, differences);
      if (!read.hasUsableRows) {
        problems.report();
        throw losses.forNoRows();
      }
      losses.refuseIfOverLimit();
      differences.forEach(dossier -> agenda.add(losses.rootOf(dossier.owner()), dossier));
      return read;
    }
  }

  private void plan() {
    Tally plan = new Tally();
    agenda.settle(
        false,
        outcome -> {
          plan.add(outcome);
          // The others are met again, if the sync goes ahead.
          outcome.snags.stream().filter(Problems.Snag::blocks).forEach(problems::add);
        });
    problems.refuseIfBlocked();
    terms.sync().planSink().accept(new SyncCounts(plan.changes));
  }

  private LoadReport carryOut(Reading read) {
    Tally done = new Tally();
    agenda.settle(
        !terms.load().isDryRun(),
        outcome -> {
          done.add(outcome);
          outcome.snags.forEach(problems::add);
          outcome.changes.forEach(terms.sync().changeSink());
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
        counts);
  }
}
