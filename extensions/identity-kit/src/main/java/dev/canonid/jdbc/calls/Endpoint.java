package dev.canonid.jdbc.calls;

import static java.util.Objects.requireNonNull;

import dev.canonid.AliasConflictException;
import dev.canonid.adapter.LegacyAdapter;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.internal.work.AttemptContext;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.review.Review;
import dev.canonid.jdbc.work.WorkState;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells a worker how to send the {@link Calls} to one API, what is safe after an unknown outcome,
 * and what to do with the result. Immutable.
 *
 * <p>This one may send a request twice, makes the ID in the reply an alias, and then runs a
 * handler:
 * <!-- snippet: orders-endpoint -->
 *
 * <pre>{@code
 * Endpoint endpoint =
 *     Endpoint.of(client::post).idempotent().binding(billing).onOutcome(this::onOutcome);
 * }</pre>
 *
 * <p>If a repeated request would make a second record, use {@link #withLookup(Lookup)} instead of
 * {@link #idempotent}.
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
    /** Returns the request's outcome, or empty if the other side has no trace of it so far. */
    Optional<Outcome> find(CallRequest request) throws Exception;
  }

  /** Does all that comes before a send, and returns the send. */
  interface Exchange {
    Callable<Outcome> prepare(AttemptContext attempt, CallRequest request) throws Exception;
  }

  private static final OutcomeHandler NOTHING = (call, connection) -> {};

  private static final Duration DEFAULT_LANDING_TIME = Duration.ofMinutes(5);

  final Exchange exchange;
  final @Nullable Lookup lookup;
  final Duration landingTime;
  final boolean idempotent;
  final @Nullable LegacyAdapter adapter;
  final boolean reviews;
  final OutcomeHandler onOutcome;
  final OutcomeHandler onLateSuccess;

  /** The settings of an endpoint that is being made. */
  private static final class Settings {
    @Nullable Lookup lookup;
    Duration landingTime = DEFAULT_LANDING_TIME;
    boolean idempotent;
    @Nullable LegacyAdapter adapter;
    boolean reviews;
    OutcomeHandler onOutcome = NOTHING;
    OutcomeHandler onLateSuccess = NOTHING;
  }

  private Endpoint(Exchange exchange, Settings settings) {
    this.exchange = exchange;
    lookup = settings.lookup;
    landingTime = settings.landingTime;
    idempotent = settings.idempotent;
    adapter = settings.adapter;
    reviews = settings.reviews;
    onOutcome = settings.onOutcome;
    onLateSuccess = settings.onLateSuccess;
  }

  private Endpoint with(Consumer<Settings> change) {
    Settings settings = new Settings();
    settings.lookup = lookup;
    settings.landingTime = landingTime;
    settings.idempotent = idempotent;
    settings.adapter = adapter;
    settings.reviews = reviews;
    settings.onOutcome = onOutcome;
    settings.onLateSuccess = onLateSuccess;
    change.accept(settings);
    return new Endpoint(exchange, settings);
  }

  /**
   * Returns an endpoint that is not idempotent and has no look-up, so an unknown outcome goes to a
   * person.
   */
  public static Endpoint of(Sender sender) {
    requireNonNull(sender, "sender");
    return new Endpoint((attempt, request) -> () -> sender.send(request), new Settings());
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
        (attempt, request) -> {
          T prepared = attempt.prepare(() -> preparation.prepare(request));
          return () -> sender.send(prepared);
        };
    return new Endpoint(exchange, new Settings());
  }

  /**
   * Declares that a repeated request does no harm, so one with an unknown outcome may be sent
   * again. For calls that go {@linkplain Calls#oneAtATime one at a time}, that must also hold if
   * the repeat lands after a later call, as it does where the other side knows the request by its
   * key. If it does not hold, add a look-up.
   */
  public Endpoint idempotent() {
    return with(settings -> settings.idempotent = true);
  }

  /**
   * Looks up a call whose outcome is unknown, and takes it that a request lands within five minutes
   * of its end or never. See {@link #withLookup(Lookup, Duration)}.
   */
  public Endpoint withLookup(Lookup lookup) {
    return withLookup(lookup, DEFAULT_LANDING_TIME);
  }

  /**
   * Looks up a call whose outcome is unknown, and once more before such a call or an accepted one
   * times out.
   *
   * <p>The other side may still be serving a request that the client has given up. So a look-up
   * that finds nothing proves nothing until the landing time has passed. Until then the call is
   * looked up again and again, and a hit ends it at once. It does not time out meanwhile, and is
   * sent again only if the endpoint is {@linkplain #idempotent idempotent} and the call has no
   * place in an order. Look-ups that find nothing use no attempts.
   *
   * @param landingTime the longest that the other side needs to serve a request and show it to the
   *     look-up. It counts from when the sender returned or threw or, after a crash, from when
   *     another worker took the call over.
   */
  public Endpoint withLookup(Lookup lookup, Duration landingTime) {
    return with(
        settings -> {
          settings.lookup = requireNonNull(lookup, "lookup");
          settings.landingTime = InputLimits.notNegative("landing time", landingTime);
        });
  }

  /**
   * Binds the legacy ID of a success to the call's entity, in the outcome's transaction and before
   * its handler. If a merge has given the entity another ID there meanwhile, this one is a
   * secondary alias of the ID that the call named. A call about an erased entity is not sent.
   *
   * <p>An unmerge gives each side its own ID again. If the system's rules refuse a merge clash, the
   * call whose ID comes back second is dead until you unmerge and retry it.
   */
  public Endpoint binding(LegacyAdapter adapter) {
    return with(settings -> settings.adapter = requireNonNull(adapter, "adapter"));
  }

  /**
   * Asks a person about conflicts. If the binding or a handler meets an {@link
   * AliasConflictException} between two stored entities, a {@link Review} of them opens. The call
   * keeps its outcome, is never sent again, and is parked until the review closes, for up to a day.
   * Its entity is adopted if it is the claimant and is new. Any other conflict fails like any
   * error.
   */
  public Endpoint withReviews() {
    return with(settings -> settings.reviews = true);
  }

  /**
   * Adds a handler, which runs after those added before, for when a call becomes done, refused,
   * timed out, dead or unknown; {@link Call#status} tells which. It commits once for each such end.
   * A call ends again only if it is retried, or was unknown and is then completed.
   */
  public Endpoint onOutcome(OutcomeHandler handler) {
    return with(settings -> settings.onOutcome = both(onOutcome, handler));
  }

  /**
   * Adds a handler that runs, instead of those of {@link #onOutcome}, when a call succeeds after it
   * was given up: a refund, say. With or without this, the outcome is kept, its ID is bound, and
   * the call is listed as {@link WorkState#LATE}. It also hears of a success whose entity was
   * erased meanwhile, of which nothing is kept; ask {@link Call#isErased} before you refund.
   */
  public Endpoint onLateSuccess(OutcomeHandler handler) {
    return with(settings -> settings.onLateSuccess = both(onLateSuccess, handler));
  }

  /** Whether the call's last request may yet take effect, though a look-up finds no trace of it. */
  boolean mayStillLand(WorkRow call) {
    return call.sinceUnanswered().filter(age -> age.compareTo(landingTime) < 0).isPresent();
  }

  private static OutcomeHandler both(OutcomeHandler first, OutcomeHandler second) {
    requireNonNull(second, "handler");
    return (call, connection) -> {
      first.handle(call, connection);
      second.handle(call, connection);
    };
  }
}
