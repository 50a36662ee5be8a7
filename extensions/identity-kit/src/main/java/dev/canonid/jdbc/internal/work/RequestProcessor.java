package dev.canonid.jdbc.internal.work;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A processor whose attempts each send one request, so that the worker can send those of several
 * attempts together. No two that go together are about the same entity, if its rows are ordered.
 *
 * @param <R> a request
 */
public interface RequestProcessor<R> extends WorkProcessor {
  /** The most requests to give to {@link #sendAll}. */
  int requestsAtOnce();

  /** Returns the result of an attempt that must send nothing now, or nothing to have it sent. */
  @Override
  Optional<AttemptResult> process(AttemptContext attempt);

  R requestOf(AttemptContext attempt);

  /** Returns a future for each request, in order. What it throws is the failure of them all. */
  List<CompletableFuture<?>> sendAll(List<R> requests) throws Exception;

  /** Must not use the database, since the time limit of the other requests may interrupt it. */
  AttemptResult sent(AttemptContext attempt);

  /** Returns nothing for a failure that is simply to be retried. */
  Optional<AttemptResult> failed(AttemptContext attempt, Throwable failure);
}
