package dev.canonid.jdbc.saga;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.calls.Call;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.internal.work.PageCursor;
import dev.canonid.jdbc.messaging.Envelope;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One run of a {@link SagaDefinition}. A snapshot. */
public final class Saga {
  private final SagaRow row;
  private final boolean stuck;
  private final @Nullable Call call;
  private final CallRequest latest;

  Saga(SagaRow row, boolean stuck, @Nullable Call call) {
    this(
        row,
        stuck,
        call,
        call != null ? call.request() : CallRequest.of(row.id().toString(), row.entity()));
  }

  /** Takes the request that the saga made last. A saga's headers are stored only in its calls. */
  Saga(SagaRow row, boolean stuck, @Nullable Call call, CallRequest latest) {
    this.latest = latest;
    this.row = row;
    this.stuck = stuck;
    this.call = call;
  }

  public SagaId id() {
    return row.id();
  }

  /** The name of its definition. */
  public String name() {
    return row.plan().name();
  }

  /** The entity as it was given at the start. */
  public CanonicalId entityId() {
    return row.entity();
  }

  public SagaStatus status() {
    return row.status();
  }

  /** Whether it waits for {@link Sagas#resume} or {@link Sagas#settle}. {@link #call} tells why. */
  public boolean isStuck() {
    return stuck;
  }

  /** The step that it is making or undoing. Empty once it has ended. */
  public Optional<String> step() {
    return row.isUnderWay() ? Optional.of(row.operation().step()) : Optional.empty();
  }

  /** The action or compensation that it waits for. Empty once it has ended, or that was purged. */
  public Optional<Call> call() {
    return Optional.ofNullable(call);
  }

  /** The step whose failure turned it back. */
  public Optional<String> failedStep() {
    return Optional.ofNullable(row.failedStep()).map(row.plan().steps()::get);
  }

  /**
   * The headers of the message that caused it. A saga that has ended has them only in its {@link
   * SagaDefinition.EndHandler}.
   */
  public Map<String, String> headers() {
    return latest.headers();
  }

  /**
   * Starts a message about its entity, with its {@link #headers}, as {@link CallRequest#reply}
   * does.
   */
  public Envelope.Builder reply(String type) {
    return latest.reply(type);
  }

  public Instant startedAt() {
    return row.startedAt();
  }

  /** When it last moved to another step, or ended. */
  public Instant changedAt() {
    return row.changedAt();
  }

  /**
   * Its place in a list, for {@link Sagas#unfinishedAfter} and {@link Sagas#stuckAfter}. It needs
   * no escaping in a URL.
   */
  public String cursor() {
    return new PageCursor(row.changedAt(), row.id().value()).toString();
  }

  boolean isAtSameAttemptAs(Saga other) {
    return Objects.equals(row.work(), other.row.work())
        && call().map(Call::attempts).equals(other.call().map(Call::attempts));
  }

  @Override
  public String toString() {
    return "saga %s %s %s%s"
        .formatted(
            name(),
            id(),
            status(),
            step().map(at -> (stuck ? ", stuck at " : " at ") + at).orElse(""));
  }
}
