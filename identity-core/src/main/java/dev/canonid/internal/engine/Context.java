package dev.canonid.internal.engine;

import dev.canonid.StoreException;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.Lookups;
import dev.canonid.spi.SuppressionReader;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a view of the map works with, and the loop that runs its writes.
 *
 * @param lookups the store, or a cache in front of it; writes never use it
 */
public record Context(
    IdentityStore store,
    Lookups lookups,
    RuleBook book,
    CreationStreak streak,
    Suppressions suppressions,
    Clock clock,
    Author author) {
  /** A restart means that a rival succeeded, so this many take a very hot entity. */
  private static final int MAX_ATTEMPTS = 200;

  public Context on(IdentityStore store, Lookups lookups) {
    return new Context(store, lookups, book, streak, suppressions, clock, author);
  }

  public Context by(Author author) {
    return new Context(store, lookups, book, streak, suppressions, clock, author);
  }

  /** The guard of a write that has no draft. */
  public RuleGuard guard(RuleBook.Edition edition) {
    return new RuleGuard(edition.rules(), author.actor(), store::canKeep);
  }

  /**
   * Refuses a suppressed key, for a write that has no draft.
   *
   * @return false if the edition is out of date, so that there is no telling
   */
  public boolean admits(RuleBook.Edition edition, AliasKey key) {
    SuppressionReader stored = store.suppressions().orElse(null);
    try {
      if (stored != null && !suppressions.among(stored, edition, List.of(key)).isEmpty()) {
        throw Suppressions.refusal(key);
      }
      return true;
    } catch (Restart outOfDate) {
      return false;
    }
  }

  /** The time, as exactly as every store keeps it. */
  public Instant now() {
    return clock.instant().truncatedTo(ChronoUnit.MICROS);
  }

  /** Plans a change on a draft and stores it, atomically. The plan may run more than once. */
  public <T> T write(Function<Draft, T> plan) {
    return restarting(
        () ->
            store.write(
                rows -> {
                  Draft draft = new Draft(rows, book.of(rows.rules()), suppressions, author, now());
                  draft.guard().mayStore(author);
                  T result = plan.apply(draft);
                  draft.save();
                  return result;
                }));
  }

  public void execute(Consumer<Draft> plan) {
    write(
        draft -> {
          plan.accept(draft);
          return true;
        });
  }

  public <T> T rehearse(Function<Context, T> work) {
    return store.rehearse(view -> work.apply(on(view, view)));
  }

  /** Runs work until it ends without a {@link Restart}. */
  public <T> T restarting(Supplier<T> work) {
    for (int attempt = 1; ; attempt++) {
      try {
        return work.get();
      } catch (Restart e) {
        if (attempt == MAX_ATTEMPTS) {
          throw contended();
        }
      }
    }
  }

  private StoreException contended() {
    boolean callers = store.isInCallersTransaction();
    return new StoreException(
        "Other writers kept changing what this write depends on. %s If that does not help, run verify."
            .formatted(callers ? "Roll back and retry the whole transaction." : "Try again."),
        callers ? StoreException.Retry.TRANSACTION : StoreException.Retry.CALL,
        null);
  }
}
