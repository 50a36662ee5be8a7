package dev.canonid.jdbc.calls;

import dev.canonid.jdbc.internal.calls.CallPhase;
import dev.canonid.jdbc.internal.calls.CallResult;
import dev.canonid.jdbc.internal.calls.CallRow;
import dev.canonid.jdbc.internal.work.Headers;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.work.WorkQueue;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A call and what has become of it. A snapshot. */
public final class Call {
  private final UUID workId;
  private final CallRequest request;
  private final CallResult result;

  /** Null if the entity was erased. */
  private final @Nullable CallRow stored;

  private Call(UUID workId, CallRequest request, CallResult result, @Nullable CallRow stored) {
    this.workId = workId;
    this.request = request;
    this.result = result;
    this.stored = stored;
  }

  Call(CallRow stored, CallRequest request) {
    this(stored.row().id(), request, stored.result(), stored);
  }

  Call(WorkRow row) {
    this(CallRow.of(row), CallRequest.unpack(row.payload()));
  }

  static Call orphaned(UUID workId, CallRequest request, Outcome success) {
    return new Call(
        workId,
        request.with(request.cause().with(Headers.NONE)),
        CallResult.of(success, 1).asLate(),
        null);
  }

  /**
   * What was asked. If the call {@link #isErased}, its headers are gone, its payload may be, and
   * the text of its {@link #workId} may stand for its key.
   */
  public CallRequest request() {
    return request;
  }

  public CallStatus status() {
    if (stored == null) {
      return result.status();
    }
    return switch (stored.row().state()) {
      case READY, RUNNING, HELD, PARKED -> CallStatus.PENDING;
      case WAITING -> CallStatus.ACCEPTED;
      case UNKNOWN -> CallStatus.UNKNOWN;
      case DEAD ->
          stored.phase() == CallPhase.ENDED && result.status() == CallStatus.TIMED_OUT
              ? CallStatus.TIMED_OUT
              : CallStatus.DEAD;
      case DISCARDED -> CallStatus.DISCARDED;
      case DONE, LATE -> result.status();
    };
  }

  /** The latest outcome. It is present whenever the status is done or refused. */
  public Optional<Outcome> outcome() {
    return Optional.ofNullable(result.outcome());
  }

  /**
   * How many attempts it has had, also before it was retried. Each send is one, and a look-up that
   * finds nothing is none.
   */
  public int attempts() {
    return stored != null && status() == CallStatus.PENDING && stored.phase() != CallPhase.DECIDED
        ? stored.row().totalAttempts()
        : result.attempts();
  }

  /** Why an attempt or the outcome handler last failed. It stays when a later attempt succeeds. */
  public Optional<String> lastError() {
    return Optional.ofNullable(stored).map(call -> call.row().error());
  }

  /** Whether it succeeded after it had timed out, died, been refused, discarded or erased. */
  public boolean isLate() {
    return result.late();
  }

  /**
   * Whether its entity was erased before its success was heard. Only the handlers of {@link
   * Endpoint#onLateSuccess} meet such a call. Its ID is bound to nothing, and nobody else will
   * learn of it.
   */
  public boolean isErased() {
    return stored == null;
  }

  /** Its ID in the {@link WorkQueue}. */
  public UUID workId() {
    return workId;
  }

  @Override
  public String toString() {
    return request + ": " + status();
  }
}
