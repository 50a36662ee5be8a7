package dev.canonid.verification.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.jdbc.LongRunning;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.saga.SagaStatus;
import dev.canonid.verification.RepeatSafety;
import dev.canonid.verification.sweep.ScenarioRun.Fault;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Plays each scenario once to learn its steps, and then again for each way in which the database
 * can fail at each of them. By default it takes a seeded sample; {@code -Dsweep.all} takes all.
 */
@Timeout(value = 2, unit = TimeUnit.HOURS)
@LongRunning
final class SweepTest {
  private static final boolean ALL = Boolean.getBoolean("sweep.all");
  private static final long SEED = Long.getLong("sweep.seed", 1);
  private static final String ONLY = System.getProperty("sweep.only", "");
  private static final int SAMPLE = 25;

  private final List<String> examples = new ArrayList<>();

  private static Map<String, Function<ScenarioRun, Scenario>> scenarios() {
    Map<String, Function<ScenarioRun, Scenario>> all = new LinkedHashMap<>();
    all.put("outbox", OutboxScenario::new);
    all.put("inbox", InboxScenario::new);
    all.put("batch", BatchScenario::new);
    all.put("subscription", SubscriptionScenario::new);
    for (RepeatSafety safety : RepeatSafety.values()) {
      for (CallScenario.Behaviour behaviour : CallScenario.Behaviour.values()) {
        all.put(
            ("call-" + safety + "-" + behaviour).toLowerCase(Locale.ROOT).replace('_', '-'),
            run -> new CallScenario(run, safety, behaviour));
      }
    }
    all.put(
        "saga-forward",
        run -> new SagaScenario(run, SagaStatus.COMPLETED, ScriptedRemote.Landing.AT_ONCE));
    all.put(
        "saga-compensating",
        run -> new SagaScenario(run, SagaStatus.COMPENSATED, ScriptedRemote.Landing.AT_ONCE));
    all.put(
        "saga-lands-late",
        run -> new SagaScenario(run, SagaStatus.COMPENSATED, ScriptedRemote.Landing.LATE));
    all.put("review", ReviewScenario::new);
    all.put("number-gap-free", NumberScenario.GapFree::new);
    all.put("number-blocks", NumberScenario.Blocks::new);
    all.keySet().removeIf(name -> !name.startsWith(ONLY));
    return all;
  }

  @ParameterizedTest
  @EnumSource(TestDatabase.class)
  void nothingIsDoubledLostOrStuckWhereverTheDatabaseFails(TestDatabase database) {
    long start = System.nanoTime();
    Tally total = new Tally();
    System.out.printf(
        "Sweep on %s, %s:%n", database, ALL ? "in full" : "a sample with seed " + SEED);
    try (SweepDatabase db = new SweepDatabase(database)) {
      scenarios().forEach((name, scenario) -> sweep(db, name, scenario, total));
    }
    System.out.printf(
        "Sweep on %s: %s; %s s%n",
        database, total, TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start));
    assertThat(total.runs).isPositive();
    assertThat(examples).as("the first of each fault in each scenario").isEmpty();
  }

  private void sweep(
      SweepDatabase db, String name, Function<ScenarioRun, Scenario> scenario, Tally total) {
    ScenarioRun rehearsal = play(db, scenario, Outage.NONE);
    assertThat(rehearsal.faults()).as("%s without an outage", name).isEmpty();
    List<Outage.Kind> steps = db.database.steps();
    Tally tally = new Tally();
    for (Outage outage : outages(steps, rehearsal.stepsAfterEffects())) {
      ScenarioRun run = play(db, scenario, outage);
      String failedAt = db.database.firstFailure();
      if (failedAt.isEmpty() && run.faults().isEmpty()) {
        // Idle polls depend on the clock, so a run can end a few steps before its rehearsal did.
        continue;
      }
      run.faults()
          .forEach(
              (fault, detail) -> {
                if (!tally.faults.containsKey(fault)) {
                  examples.add(
                      "%n%s, %s (%.70s): %s, %s".formatted(name, outage, failedAt, fault, detail));
                }
              });
      tally.add(run);
      total.add(run);
    }
    System.out.printf("  %-27s %3s steps, %s%n", name, steps.size(), tally);
    assertThat(tally.runs).as("runs of %s", name).isPositive();
  }

  private static ScenarioRun play(
      SweepDatabase db, Function<ScenarioRun, Scenario> scenario, Outage outage) {
    db.clear();
    ScenarioRun run = new ScenarioRun(db);
    run.play(scenario.apply(run), outage);
    return run;
  }

  /** A sample always has the step that follows a remote effect, where most is at stake. */
  private static List<Outage> outages(List<Outage.Kind> steps, List<Integer> critical) {
    List<Outage> chosen = new ArrayList<>();
    List<Outage> others = new ArrayList<>();
    for (int step = 0; step < steps.size(); step++) {
      (ALL || critical.contains(step) ? chosen : others)
          .addAll(Outage.allAt(step, steps.get(step)));
    }
    Collections.shuffle(others, new Random(SEED));
    others.stream().limit(SAMPLE).forEach(chosen::add);
    return chosen;
  }

  private static final class Tally {
    private final Map<Fault, Integer> faults = new EnumMap<>(Fault.class);
    private int runs;
    private int flagged;

    void add(ScenarioRun run) {
      runs++;
      flagged += run.neededAPerson() ? 1 : 0;
      run.faults().keySet().forEach(fault -> faults.merge(fault, 1, Integer::sum));
    }

    @Override
    public String toString() {
      return "%s runs, %s needed a person, %s"
          .formatted(runs, flagged, faults.isEmpty() ? "no faults" : "runs with faults " + faults);
    }
  }
}
