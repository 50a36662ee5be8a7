package dev.canonid.contract;

import dev.canonid.Rules;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random writes, held against a naive model. The system properties {@code canonid.model.steps} and
 * {@code canonid.model.seed} set the length and the first seed.
 */
abstract class ModelContract extends Topic {
  private static final int STEPS_A_SEED = 250;
  private static final int STEPS_A_SWEEP = 125;

  ModelContract(StoreContract store) {
    super(store);
  }

  static LongStream seeds() {
    long first = Long.getLong("canonid.model.seed", 1);
    int steps = Integer.getInteger("canonid.model.steps", 500);
    return LongStream.range(first, first + (steps + STEPS_A_SEED - 1) / STEPS_A_SEED);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void everyReadAgreesWithTheModel(long seed) {
    Random random = new Random(seed);
    ModelState state = new ModelState();
    boolean suppresses = seed % 2 == 0 && startWithKey(Rules.defaults());
    ModelWrites writes = new ModelWrites(state, random, suppresses);
    ModelRun run = new ModelRun(map, clock, state, random);
    try {
      run.step(writes.rules());
      for (int step = 1; step <= STEPS_A_SEED; step++) {
        run.step(writes.next());
        if (step % STEPS_A_SWEEP == 0) {
          run.compareEverything();
        }
      }
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("seed %s, after:%n%s%n%s".formatted(seed, run.trail(), e), e);
    }
  }
}
