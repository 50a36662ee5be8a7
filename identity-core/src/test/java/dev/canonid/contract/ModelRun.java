package dev.canonid.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.EntityIdentity;
import dev.canonid.EraseResult;
import dev.canonid.Identities;
import dev.canonid.IdentityException;
import dev.canonid.LoadReport;
import dev.canonid.MergeResult;
import dev.canonid.RuleViolationException;
import dev.canonid.StoreException;
import dev.canonid.UnmergeResult;
import dev.canonid.contract.ModelWrites.Write;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Makes each write on the store and on the model, and compares outcomes, journals and reads. */
final class ModelRun {
  private record Refusal(String fault) {}

  private final Identities map;
  private final SteppedClock clock;
  private final ModelState state;
  private final Random random;
  private final ModelReads reads;
  private final FeedCopy copy = new FeedCopy();
  private final List<Change> journal = new ArrayList<>();
  private final List<String> trail = new ArrayList<>();
  private final AtomicLong ticks = new AtomicLong();

  ModelRun(Identities map, SteppedClock clock, ModelState state, Random random) {
    this.map = map;
    this.clock = clock;
    this.state = state;
    this.random = random;
    this.reads = new ModelReads(map, state, journal, random);
  }

  void step(Write write) {
    boolean guest = random.nextInt(6) == 0 && !write.name().equals(ModelWrites.LOAD);
    String actor = guest ? "guest" : ModelWrites.ADMIN;
    Identities view = map.as(actor).because("because");
    clock.tick();
    Object foretold =
        write.preview() != null && random.nextInt(5) == 0 ? outcome(write.preview(), view) : null;
    Object actual = outcome(write.real(), view);
    trail.add(actor + " " + write + " -> " + actual);
    if (foretold != null) {
      assertThat(foretold).as("preview").isEqualTo(actual);
    }
    compareWithModel(write, actor, actual, copy.poll(map.steward()));
    if (random.nextInt(10) == 0) {
      Object again = outcome(write.real(), view);
      assertThat(copy.poll(map.steward())).as("entries of a repeat").isEmpty();
      if (actual instanceof CanonicalId
          || actual instanceof EntityIdentity
          || actual instanceof Refusal) {
        assertThat(again).as("outcome of a repeat").isEqualTo(actual);
      }
    }
    reads.compareCopy(copy);
    reads.compareSome(write.ids(), write.aliases());
  }

  void compareEverything() {
    reads.compareEverything();
  }

  String trail() {
    return String.join("\n", trail.subList(Math.max(0, trail.size() - 20), trail.size()));
  }

  private void compareWithModel(Write write, String actor, Object actual, List<Change> entries) {
    Queue<CanonicalId> issued = new ArrayDeque<>();
    for (Change entry : entries) {
      journal.add(entry);
      Optional<String> reason =
          Optional.of("because").filter(given -> entry.kind() != Change.Kind.SUPPRESSED);
      assertThat(List.of(entry.position(), entry.actor(), entry.reason(), entry.at()))
          .isEqualTo(List.of((long) journal.size(), actor, reason, clock.instant()));
      entry.redirects().keySet().stream()
          .filter(id -> !state.nodes.containsKey(id) && !issued.contains(id))
          .forEach(issued::add);
    }
    Model model = new Model(state, actor, clock.instant(), issued, ticks);
    Object expected;
    try {
      expected = plain(write.expected().apply(model));
    } catch (Model.Refused e) {
      expected = "a refusal: " + model.faults;
    }
    if (actual instanceof Refusal refusal) {
      // A write that would change nothing may be refused for a fault, or be let pass.
      assertThat(model.faults)
          .as("faults; the model expects %s", expected)
          .contains(refusal.fault());
    } else {
      assertThat(actual).isEqualTo(expected);
    }
    assertThat(issued).as("IDs that the model has no use for").isEmpty();
    if (!write.name().equals(ModelWrites.LOAD)) {
      assertThat(entries.stream().map(Change::kind).toList()).isEqualTo(model.journal);
    }
  }

  private static Object outcome(Function<Identities, ?> call, Identities view) {
    try {
      return plain(call.apply(view));
    } catch (RuleViolationException e) {
      return new Refusal(e.rule().name());
    } catch (StoreException e) {
      throw e;
    } catch (IdentityException e) {
      return new Refusal(e.getClass().getSimpleName());
    }
  }

  /** Turns a result into something that {@code equals} can compare. */
  private static Object plain(Object result) {
    if (result instanceof MergeResult r) {
      return List.of(r.survivor(), r.merged(), Set.copyOf(r.moved()), Set.copyOf(r.demoted()));
    }
    if (result instanceof UnmergeResult r) {
      return List.of(
          r.restored(), r.formerSurvivor(), Set.copyOf(r.moved()), Set.copyOf(r.toReview()));
    }
    if (result instanceof EraseResult r) {
      return List.of(Set.copyOf(r.ids()), Set.copyOf(r.aliases()));
    }
    if (result instanceof LoadReport r) {
      return List.of(
          r.entitiesCreated(),
          r.aliasesAdded(),
          r.merges(),
          r.rowsLeftOut(),
          r.cellsLeftOut(),
          r.rowsSuppressed());
    }
    return result;
  }
}
