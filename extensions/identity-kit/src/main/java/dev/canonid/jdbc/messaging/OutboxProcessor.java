package dev.canonid.jdbc.messaging;

import dev.canonid.Alias;
import dev.canonid.adapter.UnmappedException;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.work.AttemptContext;
import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.NewWork;
import dev.canonid.jdbc.internal.work.RequestProcessor;
import dev.canonid.jdbc.internal.work.Span;
import dev.canonid.jdbc.internal.work.SuppressedWorkSweeper;
import dev.canonid.jdbc.internal.work.Tracing;
import dev.canonid.jdbc.internal.work.WorkErasure;
import dev.canonid.jdbc.internal.work.WorkParking;
import dev.canonid.jdbc.internal.work.WorkRow;
import dev.canonid.jdbc.internal.work.WorkRows;
import dev.canonid.jdbc.work.WorkState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gives one outbox's messages to its transport. */
final class OutboxProcessor implements RequestProcessor<Envelope> {
  private static final int MIN_CLAIM = 100;
  private static final int MAX_CLAIM = 500;

  private final JdbcIdentities identities;
  private final String kind;
  private final Transport transport;
  private final int messagesAtOnce;

  OutboxProcessor(JdbcIdentities identities, String kind, Transport transport) {
    this.identities = identities;
    this.kind = kind;
    this.transport = transport;
    this.messagesAtOnce = Math.min(transport.batchSize(), MAX_CLAIM);
    if (messagesAtOnce < 1) {
      throw new IllegalArgumentException(
          "the transport's batch size must be at least 1, was " + messagesAtOnce);
    }
  }

  @Override
  public String kind() {
    return kind;
  }

  @Override
  public int batchSize() {
    return Math.max(MIN_CLAIM, messagesAtOnce);
  }

  @Override
  public int requestsAtOnce() {
    return messagesAtOnce;
  }

  @Override
  public void afterSuppression(WorkRows rows, WorkRow row, @Nullable Alias awaited) {
    if (awaited != null) {
      SuppressedMessages.blank(rows, row);
    }
  }

  @Override
  public Optional<AttemptResult> process(AttemptContext attempt) {
    return WorkErasure.waitForErasedRequests(attempt);
  }

  @Override
  public Envelope requestOf(AttemptContext attempt) {
    return Envelope.unpack(attempt.row().payload());
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback only ends a span.
  public List<CompletableFuture<?>> sendAll(List<Envelope> messages) throws Exception {
    Tracing tracing = Tracing.of(identities);
    if (tracing == Tracing.OFF) {
      return send(messages);
    }
    List<Span> spans = new ArrayList<>();
    for (Envelope message : messages) {
      UUID work = NewWork.digest(kind, message.messageId().value());
      spans.add(message.inNewSpan(tracing, "send", kind, work).span());
    }
    List<CompletableFuture<?>> outcomes = List.of();
    try {
      outcomes = (spans.size() == 1 ? spans.get(0) : Span.NONE).inScope(() -> send(messages));
      return outcomes;
    } finally {
      for (int i = 0; i < spans.size(); i++) {
        Span span = spans.get(i);
        if (i < outcomes.size()) {
          outcomes
              .get(i)
              .whenComplete((sent, e) -> span.end(e == null ? "SENT" : "FAILED", e != null));
        } else {
          span.end("FAILED", true);
        }
      }
    }
  }

  private List<CompletableFuture<?>> send(List<Envelope> messages) throws Exception {
    try {
      return transport.sendAll(messages);
    } catch (UnmappedException missing) {
      if (messages.size() == 1) {
        return List.of(CompletableFuture.failedFuture(missing));
      }
      // It does not say which message needs the mapping, and no other may be parked or dropped.
      int half = messages.size() / 2;
      List<CompletableFuture<?>> outcomes = new ArrayList<>(send(messages.subList(0, half)));
      outcomes.addAll(send(messages.subList(half, messages.size())));
      return outcomes;
    }
  }

  @Override
  public AttemptResult sent(AttemptContext attempt) {
    return AttemptResult.of(attempt.row().forgotten(WorkState.DONE));
  }

  @Override
  public Optional<AttemptResult> failed(AttemptContext attempt, Throwable failure) {
    if (!(failure instanceof UnmappedException missing)) {
      return Optional.empty();
    }
    boolean suppressed = SuppressedWorkSweeper.isSuppressed(missing, attempt, identities);
    if (attempt.row().isEntityErased()
        && (suppressed || WorkParking.needsErasedEntity(missing, attempt))) {
      // It may be the news of the erasure, which must not vanish unseen.
      WorkRow dead = attempt.row().resting(WorkState.DEAD);
      return Optional.of(
          AttemptResult.of(dead.failed("It needs an ID of an entity that was erased.")));
    }
    if (suppressed) {
      return SuppressedMessages.dropped(attempt.row());
    }
    WorkRow parked = WorkParking.park(attempt, attempt.row(), missing, identities);
    return Optional.of(AttemptResult.of(parked).ifSaved(rows -> rows.blankIfAwaitsErased(parked)));
  }
}
