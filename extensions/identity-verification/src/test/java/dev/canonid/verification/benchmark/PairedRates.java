package dev.canonid.verification.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The rates of two sides that took turns. A machine's speed drifts by more than the differences
 * that matter here, so each turn is compared only with the one before it.
 */
record PairedRates(List<Double> baseline, List<Double> ours) {
  private static final int WARM_UP_ROUNDS = Integer.getInteger("warmup", 24);

  /** A crowd of threads leaves the compiler little of the processors, so it needs longer. */
  private static final int CROWD_WARM_UP = 3;

  private static final int ROUNDS = Integer.getInteger("rounds", 15);
  private static final TimeValue TURN = TimeValue.milliseconds(250);

  PairedRates() {
    this(new ArrayList<>(), new ArrayList<>());
  }

  /** Runs a benchmark method in a JVM of its own. */
  static PairedRates run(String method, int threads, Map<String, String> parameters) {
    ChainedOptionsBuilder options =
        new OptionsBuilder()
            .include("\\." + method + "$")
            .threads(threads)
            .forks(1)
            .jvmArgs(
                "-Xms4g",
                "-Xmx4g",
                "-XX:+UseParallelGC",
                // On a virtual machine, the first use of a page can cost more than the work.
                "-XX:+AlwaysPreTouch",
                // A write runs too few times in a turn to be compiled as it is in a service.
                "-XX:CompileThresholdScaling=0.1",
                "-Daliases=" + OrderData.ALIASES,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error")
            .warmupIterations(2 * WARM_UP_ROUNDS * (threads > 8 ? CROWD_WARM_UP : 1))
            .warmupTime(TURN)
            .measurementIterations(2 * ROUNDS)
            .measurementTime(TURN)
            .shouldFailOnError(true)
            .verbosity(VerboseMode.SILENT);
    parameters.forEach(options::param);
    try {
      RunResult result = new Runner(options.build()).runSingle();
      List<Double> turns =
          result.getAggregatedResult().getIterationResults().stream()
              .map(turn -> turn.getPrimaryResult().getScore())
              .toList();
      PairedRates rates = new PairedRates();
      for (int i = 0; i < turns.size(); i += 2) {
        rates.add(turns.get(i), turns.get(i + 1));
      }
      return rates;
    } catch (RunnerException e) {
      throw new IllegalStateException(method + " failed", e);
    }
  }

  void add(double baselineRate, double ourRate) {
    baseline.add(baselineRate);
    ours.add(ourRate);
  }

  /** For a side that handles many keys in one operation. */
  PairedRates oursTimes(int keys) {
    return new PairedRates(baseline, ours.stream().map(rate -> rate * keys).toList());
  }

  /** Prints the median time of one operation on each side, and the quartiles of the ratio. */
  void printTimes(String work) {
    List<Double> ratios = ratios();
    System.out.printf(
        Locale.ROOT,
        "%-45s %7.1f ms  baseline %7.1f ms  ratio %4.2f (%.2f to %.2f)%n",
        work,
        1e3 / quartile(ours, 2),
        1e3 / quartile(baseline, 2),
        quartile(ratios, 2),
        quartile(ratios, 1),
        quartile(ratios, 3));
  }

  /** Prints the medians, and the quartiles of the ratio. */
  void print(String database, String work, int threads) {
    List<Double> ratios = ratios();
    System.out.printf(
        Locale.ROOT,
        "%-15s %-14s threads %2d %,12.0f/s  baseline %,9.0f/s  ratio %6.2f (%.2f to %.2f)%n",
        database,
        work,
        threads,
        quartile(ours, 2),
        quartile(baseline, 2),
        quartile(ratios, 2),
        quartile(ratios, 1),
        quartile(ratios, 3));
  }

  private List<Double> ratios() {
    return IntStream.range(0, ours.size()).mapToObj(i -> ours.get(i) / baseline.get(i)).toList();
  }

  private static double quartile(List<Double> values, int which) {
    return values.stream().sorted().toList().get(Math.round((values.size() - 1) * which / 4f));
  }
}
