package dev.canonid.jdbc.calls;

import static java.util.Objects.requireNonNull;

import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.jdbc.work.WorkState;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How to call one API, how to learn what a lost call did, and what to do with the outcome.
 * Immutable.
 */
public final class Endpoint {
  /** Sends a request. Called on several threads at once, outside any database transaction. */
  @FunctionalInterface
  public interface Sender {
    /** Must end well within the worker's lease. Any exception makes the outcome unknown. */
    Outcome send(CallRequest request) throws Exception;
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

  private static final OutcomeHandler NOTHING = (call, connection) -> {};

  final Sender sender;
  final @Nullable Lookup lookup;
  final boolean idempotent;
  final @Nullable LegacyAdapter adapter;
  final OutcomeHandler onOutcome;
  final OutcomeHandler onLateSuccess;

  private Endpoint(
      Sender sender,
      @Nullable Lookup lookup,
      boolean idempotent,
      @Nullable LegacyAdapter adapter,
      OutcomeHandler onOutcome,
      OutcomeHandler onLateSuccess) {
    this.sender = sender;
    this.lookup = lookup;
    this.idempotent = idempotent;
    this.adapter = adapter;
    this.onOutcome = onOutcome;
    this.onLateSuccess = onLateSuccess;
  }

  /**
   * Returns an endpoint that is not idempotent and has no look-up, so an unknown outcome goes to a
   * person.
   */
  public static Endpoint of(Sender sender) {
    return new Endpoint(requireNonNull(sender, "sender"), null, false, null, NOTHING, NOTHING);
  }

  /**
   * Declares that a repeated request does no harm, so one with an unknown outcome may be sent
   * again.
   */
  public Endpoint idempotent() {
    return new Endpoint(sender, lookup, true, adapter, onOutcome, onLateSuccess);
  }

  /**
   * Looks up a call whose outcome is unknown, and once more before such a call or an accepted one
   * times out.
   */
  public Endpoint withLookup(Lookup lookup) {
    return new Endpoint(
        sender, requireNonNull(lookup, "lookup"), idempotent, adapter, onOutcome, onLateSuccess);
  }

  /**
   * Binds the legacy ID of a success to the call's entity, in the outcome's transaction and before
   * its handler.
   */
  public Endpoint binding(LegacyAdapter adapter) {
    return new Endpoint(
        sender, lookup, idempotent, requireNonNull(adapter, "adapter"), onOutcome, onLateSuccess);
  }

  /**
   * Adds a handler, which runs after those added before, for when a call becomes done, refused,
   * timed out, dead or unknown; {@link Call#status} tells which. It commits once for each such end.
   * A call ends again only if it is retried, or was unknown and is then completed.
   */
  public Endpoint onOutcome(OutcomeHandler handler) {
    return new Endpoint(
        sender, lookup, idempotent, adapter, both(onOutcome, handler), onLateSuccess);
  }

  /**
   * Adds a handler that runs, instead of those of {@link #onOutcome}, when a call succeeds after it
   * was given up: a refund, say. With or without this, the outcome is kept, its ID is bound, and
   * the call is listed as {@link WorkState#LATE}.
   */
  public Endpoint onLateSuccess(OutcomeHandler handler) {
    return new Endpoint(
        sender, lookup, idempotent, adapter, onOutcome, both(onLateSuccess, handler));
  }

  private static OutcomeHandler both(OutcomeHandler first, OutcomeHandler second) {
    requireNonNull(second, "handler");
    return (call, connection) -> {
      first.handle(call, connection);
      second.handle(call, connection);
    };
  }
}
