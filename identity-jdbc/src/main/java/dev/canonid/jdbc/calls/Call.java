package dev.canonid.jdbc.calls;

import dev.canonid.jdbc.work.WorkQueue;
import dev.canonid.jdbc.work.internal.Row;
import java.util.Optional;
import java.util.UUID;

/** A call and what has become of it. A snapshot. */
public final class Call {
  private final Row row;
  private final CallRequest request;
  private final Progress progress;

  Call(Row row) {
    this.row = row;
    this.request = CallRequest.unpack(row.payload());
    this.progress = Progress.of(row);
  }

  public CallRequest request() {
    return request;
  }

  public CallStatus status() {
    return switch (row.state()) {
      case READY, RUNNING, HELD, PARKED -> CallStatus.PENDING;
      case WAITING -> CallStatus.ACCEPTED;
      case UNKNOWN -> CallStatus.UNKNOWN;
      case DEAD -> CallStatus.DEAD;
      case DISCARDED -> CallStatus.DISCARDED;
      case DONE, LATE -> progress.verdict();
    };
  }

  /** The latest outcome. It is present whenever the status is done or refused. */
  public Optional<Outcome> outcome() {
    return Optional.ofNullable(progress.outcome());
  }

  /**
   * How many attempts it has used since it was started or retried. A look-up that finds nothing
   * uses none.
   */
  public int attempts() {
    return status() == CallStatus.PENDING && progress.told() ? row.attempts() : progress.attempts();
  }

  /** Why an attempt or the outcome handler last failed. It stays when a later attempt succeeds. */
  public Optional<String> lastError() {
    return Optional.ofNullable(row.error());
  }

  /** Whether it succeeded after it had timed out, died, been refused or been discarded. */
  public boolean isLate() {
    return progress.late();
  }

  /** Its ID in the {@link WorkQueue}. */
  public UUID workId() {
    return row.id();
  }

  @Override
  public String toString() {
    return request + ": " + status();
  }
}
