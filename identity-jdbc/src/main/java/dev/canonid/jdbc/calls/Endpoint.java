package dev.canonid.jdbc.calls;

import static java.util.Objects.requireNonNull;

import dev.canonid.AliasConflictException;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.internal.work.Job;
import dev.canonid.jdbc.review.Review;
import dev.canonid.jdbc.work.WorkState;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * How to call one API, how to learn what a lost call did, and what to do with the outcome.
 * Immutable.
 */
public final class Endpoint {
  /** Sends a request. Called on several threads at once, outside any database transaction. */
  @FunctionalInterface
  public interface Sender {
    /**
     * Anything that it throws makes the outcome unknown, since a request may have left. Only on an
     * idempotent endpoint does an {@link UnmappedException} park the call.
     */
    Outcome send(CallRequest request) throws Exception;
  }

  /** The step before a send: it translates IDs and builds the request, and has no other effect. */
  @FunctionalInterface
  public interface Preparation<T> {
    /**
     * Runs before each send. Any exception but the following is retried after a backoff.
     *
     * @throws UnmappedException to have the call parked until that mapping exists, for up to a day
     */
    T prepare(CallRequest request) throws Exception;
  }

  /** Like a {@link Sender}, for what a {@link Preparation} has built. */
  @FunctionalInterface
  public interface PreparedSender<T> {
    Outcome send(T prepared) throws Exception;
  }

  /** Asks the other side what became of a request, without repeating it. */
  @FunctionalInterface
  public interface Lookup {
    /**
     * Returns empty only if the request certainly has not taken effect and will not, for it is then
     * sent again.
     */
    Optional<Outcome> find(CallRequest request) throws Exception;
  }

  /** Does all that comes before a send, and returns the send. */
  interface Exchange {
    Callable<Outcome> prepare(Job job, CallRequest request) throws Exception;
  }

  private static final OutcomeHandler NOTHING = (call, connection) -> {};

  final Exchange exchange;
  final @Nullable Lookup lookup;
  final boolean idempotent;
  final @Nullable LegacyAdapter adapter;
  final boolean reviews;
  final OutcomeHandler onOutcome;
  final OutcomeHandler onLateSuccess;

  private Endpoint(
      Exchange exchange,
      @Nullable Lookup lookup,
      boolean idempotent,
      @Nullable LegacyAdapter adapter,
      boolean reviews,
      OutcomeHandler onOutcome,
      OutcomeHandler onLateSuccess) {
    this.exchange = exchange;
    this.lookup = lookup;
    this.idempotent = idempotent;
    this.adapter = adapter;
    this.reviews = reviews;
    this.onOutcome = onOutcome;
    this.onLateSuccess = onLateSuccess;
  }

  /**
   * Returns an endpoint that is not idempotent and has no look-up, so an unknown outcome goes to a
   * person.
   */
  public static Endpoint of(Sender sender) {
    requireNonNull(sender, "sender");
    return new Endpoint(
        (job, request) -> () -> sender.send(request), null, false, null, false, NOTHING, NOTHING);
  }

  /**
   * Like {@link #of(Sender)}, with a step before the send. An exception from that step is known to
   * have sent nothing, so it never makes a call unknown. The send begins only if the call has not
   * been taken over, completed or erased meanwhile.
   */
  public static <T> Endpoint of(Preparation<T> preparation, PreparedSender<T> sender) {
    requireNonNull(preparation, "preparation");
    requireNonNull(sender, "sender");
    Exchange exchange =
        (job, request) -> {
          T prepared = job.prepare(() -> preparation.prepare(request));
          return () -> sender.send(prepared);
        };
    return new Endpoint(exchange, null, false, null, false, NOTHING, NOTHING);
  }

  /**
   * Declares that a repeated request does no harm, so one with an unknown outcome may be sent
   * again.
   */
  public Endpoint idempotent() {
    return new Endpoint(exchange, lookup, true, adapter, reviews, onOutcome, onLateSuccess);
  }

  /**
   * Looks up a call whose outcome is unknown, and once more before such a call or an accepted one
   * times out.
   */
  public Endpoint withLookup(Lookup lookup) {
    return new Endpoint(
        exchange,
        requireNonNull(lookup, "lookup"),
        idempotent,
        adapter,
        reviews,
        onOutcome,
        onLateSuccess);
  }

  /**
   * Binds the legacy ID of a success to the call's entity, in the outcome's transaction and before
   * its handler. If a merge has given the entity another ID there meanwhile, this one is a
   * secondary alias of the ID that the call named. A call about an erased entity is not sent.
   */
  public Endpoint binding(LegacyAdapter adapter) {
    return new Endpoint(
        exchange,
        lookup,
        idempotent,
        requireNonNull(adapter, "adapter"),
        reviews,
        onOutcome,
        onLateSuccess);
  }

  /**
   * Asks a person about conflicts. If the binding or a handler meets an {@link
   * AliasConflictException} between two stored entities, a {@link Review} of them opens. The call
   * keeps its outcome, is never sent again, and is parked until the review closes, for up to a day.
   * Its entity is adopted if it is the claimant and is new. Any other conflict fails like any
   * error.
   */
  public Endpoint withReviews() {
    return new Endpoint(exchange, lookup, idempotent, adapter, true, onOutcome, onLateSuccess);
  }

  /**
   * Adds a handler, which runs after those added before, for when a call becomes done, refused,
   * timed out, dead or unknown; {@link Call#status} tells which. It commits once for each such end.
   * A call ends again only if it is retried, or was unknown and is then completed.
   */
  public Endpoint onOutcome(OutcomeHandler handler) {
    return new Endpoint(
        exchange, lookup, idempotent, adapter, reviews, both(onOutcome, handler), onLateSuccess);
  }

  /**
   * Adds a handler that runs, instead of those of {@link #onOutcome}, when a call succeeds after it
   * was given up: a refund, say. With or without this, the outcome is kept, its ID is bound, and
   * the call is listed as {@link WorkState#LATE}. It also hears of a success whose entity was
   * erased meanwhile, of which nothing is kept; ask {@link Call#isErased} before you refund.
   */
  public Endpoint onLateSuccess(OutcomeHandler handler) {
    return new Endpoint(
        exchange, lookup, idempotent, adapter, reviews, onOutcome, both(onLateSuccess, handler));
  }

  private static OutcomeHandler both(OutcomeHandler first, OutcomeHandler second) {
    requireNonNull(second, "handler");
    return (call, connection) -> {
      first.handle(call, connection);
      second.handle(call, connection);
    };
  }
}
