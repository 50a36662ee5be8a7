package dev.canonid.jdbc.internal.work;

import dev.canonid.jdbc.work.WorkState;
import java.util.Optional;

/** The part of a trace that covers one delivery of a message, or one attempt at stored work. */
public interface Span {
  /** Stands in while tracing is off. */
  Span NONE = (outcome, failed) -> {};

  /** Code that may throw a checked exception. */
  interface Code<T, E extends Exception> {
    T run() throws E;
  }

  /** Ends it, on any thread. It takes no exception, since an exception may quote an ID. */
  void end(String outcome, boolean failed);

  /** Runs the code with this as the thread's current span. */
  default <T, E extends Exception> T inScope(Code<T, E> code) throws E {
    return code.run();
  }

  /** Makes an attempt in this span, and ends the span by its result. */
  default Optional<AttemptResult> attempt(Code<Optional<AttemptResult>, RuntimeException> code) {
    Optional<AttemptResult> result;
    try {
      result = inScope(code);
    } catch (AttemptContext.Paused e) {
      end("PAUSED", false);
      throw e;
    } catch (RuntimeException | Error e) {
      end("FAILED", true);
      throw e;
    }
    WorkRow row = result.map(AttemptResult::row).orElse(null);
    if (row == null) {
      end("COMMITTED", false);
    } else {
      boolean retries = row.state() == WorkState.READY && row.error() != null;
      end(row.state().name(), retries || row.state() == WorkState.DEAD);
    }
    return result;
  }
}
