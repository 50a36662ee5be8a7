package dev.canonid.jdbc.work;

import dev.canonid.jdbc.internal.work.AttemptResult;
import dev.canonid.jdbc.internal.work.RequestProcessor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Gathers the requests of one thread's attempts, and sends them together. Not thread-safe. */
final class RequestGroup<R> {
  private record Answer(WorkAttempt attempt, @Nullable Throwable failure) {}

  private final RequestProcessor<R> processor;
  private final ClaimedBatch batch;
  private final WorkerThread workerThread;
  private final Map<WorkAttempt, R> unanswered = new LinkedHashMap<>();

  RequestGroup(RequestProcessor<R> processor, ClaimedBatch batch, WorkerThread workerThread) {
    this.processor = processor;
    this.batch = batch;
    this.workerThread = workerThread;
  }

  /** Takes the attempt's request through the gate, or returns its result if it is to send none. */
  Optional<AttemptResult> add(WorkAttempt attempt) {
    Optional<AttemptResult> unsent = processor.process(attempt);
    if (unsent.isEmpty()) {
      R request = processor.requestOf(attempt);
      attempt.enterGate();
      unanswered.put(attempt, request);
    }
    return unsent;
  }

  /** Whether requests are waiting for others to join them. */
  boolean isFilling() {
    return !unanswered.isEmpty() && unanswered.size() < processor.requestsAtOnce();
  }

  /** Sends what was added, and gives the batch a result for each. */
  void send() {
    if (unanswered.isEmpty()) {
      return;
    }
    Map<WorkAttempt, Throwable> failures = new LinkedHashMap<>();
    try {
      workerThread.run(() -> sendAndAwait(failures), null);
    } catch (Exception | Error e) {
      for (WorkAttempt attempt : unanswered.keySet()) {
        attempt.leaveGate(e);
        failures.put(attempt, e);
      }
      unanswered.clear();
    }
    failures.forEach((attempt, failure) -> batch.add(resultOf(attempt, failure)));
  }

  /** A success joins the batch at once, so the timer saves it while a slow request is still out. */
  private boolean sendAndAwait(Map<WorkAttempt, Throwable> failures) throws Exception {
    BlockingQueue<Answer> answers = start();
    while (!unanswered.isEmpty()) {
      // Unlike take(), poll() gives an answer that has come to an interrupted thread too.
      Answer ready = answers.poll();
      Answer answer = ready != null ? ready : answers.take();
      WorkAttempt attempt = answer.attempt();
      unanswered.remove(attempt);
      attempt.leaveGate(answer.failure());
      if (answer.failure() == null) {
        batch.add(processor.sent(attempt));
      } else {
        failures.put(attempt, answer.failure());
      }
    }
    return true;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback only adds to a queue.
  private BlockingQueue<Answer> start() throws Exception {
    List<WorkAttempt> attempts = new ArrayList<>(unanswered.keySet());
    List<CompletableFuture<?>> futures = processor.sendAll(List.copyOf(unanswered.values()));
    if (futures.size() != attempts.size()) {
      throw new IllegalStateException(
          "sendAll returned %s futures for %s messages".formatted(futures.size(), attempts.size()));
    }
    BlockingQueue<Answer> answers = new LinkedBlockingQueue<>();
    for (int i = 0; i < attempts.size(); i++) {
      WorkAttempt attempt = attempts.get(i);
      futures.get(i).whenComplete((done, e) -> answers.add(new Answer(attempt, unwrapped(e))));
    }
    return answers;
  }

  private AttemptResult resultOf(WorkAttempt attempt, Throwable failure) {
    try {
      return processor.failed(attempt, failure).orElseGet(() -> attempt.failed(failure));
    } catch (RuntimeException | Error e) {
      return attempt.failed(e);
    }
  }

  /** A future that depends on another wraps the failure of that one. */
  private static @Nullable Throwable unwrapped(@Nullable Throwable failure) {
    return failure instanceof CompletionException && failure.getCause() != null
        ? failure.getCause()
        : failure;
  }
}
