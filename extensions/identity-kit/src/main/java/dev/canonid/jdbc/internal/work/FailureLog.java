package dev.canonid.jdbc.internal.work;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.internal.OpenMap;
import dev.canonid.jdbc.internal.dialect.Causes;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Logs the failures of one map's work. Each is logged when it first occurs, and then at most once a
 * minute with a count, so an outage cannot flood the log. Thread-safe.
 *
 * <p>An exception's message may quote a payload or an external ID, and an erasure cannot reach a
 * log. So a warning has the types and stack frames of the user's exceptions, and names the item
 * that stores the message. The exception itself is logged at DEBUG.
 */
public final class FailureLog {
  private static final long GAP_NANOS = Duration.ofMinutes(1).toNanos();

  /** Past this many different failures in a minute, further ones are counted together. */
  private static final int MAX_DISTINCT = 100;

  /** An exception without its message. */
  private static final class Failure extends Exception {
    private static final long serialVersionUID = 1;

    Failure(Throwable original, @Nullable Throwable cause) {
      super(original.getClass().getName(), cause);
      setStackTrace(original.getStackTrace());
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // It stands for another type, and names that.
    public String toString() {
      return String.valueOf(getMessage());
    }
  }

  private static final class Repeats {
    long loggedAt;
    long since;

    Repeats(long loggedAt) {
      this.loggedAt = loggedAt;
    }
  }

  private final Logger log;
  private final LongSupplier nanoTime;
  private final Map<List<?>, Repeats> seen = new HashMap<>();

  FailureLog(Logger log, LongSupplier nanoTime) {
    this.log = log;
    this.nanoTime = nanoTime;
  }

  /** Returns the log that all views of the map share. */
  public static FailureLog of(JdbcIdentities view) {
    return (FailureLog)
        OpenMap.of(view)
            .attachments()
            .computeIfAbsent(
                FailureLog.class,
                type ->
                    new FailureLog(
                        LoggerFactory.getLogger("dev.canonid.jdbc.work.Worker"), System::nanoTime));
  }

  /** Logs a failed attempt. The failure is null if the other side's reply told of it. */
  public void attemptFailed(String kind, UUID item, @Nullable Throwable failure) {
    log.debug("An attempt at {} {} failed", kind, item, failure);
    admit(List.of(kind, failure == null ? "reply" : originOf(failure)))
        .ifPresent(
            repeats ->
                log.warn(
                    "An attempt at {} failed.{} For the cause, run: canonid work show {}",
                    kind,
                    repeats,
                    item,
                    failure == null ? null : withoutMessages(failure)));
  }

  /** Logs that an item has come to a state in which it needs a person. */
  public void needsPerson(WorkRow row) {
    admit(List.of(row.kind(), row.state()))
        .ifPresent(
            repeats ->
                log.warn(
                    "An item of {} is {} and needs a person.{} Run: canonid work show {}",
                    row.kind(),
                    row.state(),
                    repeats,
                    row.id()));
  }

  /** Logs a failure of the worker itself, such as a lost database, with its message. */
  public void workerFailed(String what, Throwable failure) {
    admit(List.of(what, originOf(failure)))
        .ifPresent(repeats -> log.warn("{}{}", what, repeats, failure));
  }

  /** Returns what to say about earlier repeats, or nothing if this one is only to be counted. */
  private synchronized Optional<String> admit(List<?> failure) {
    long now = nanoTime.getAsLong();
    if (seen.size() >= MAX_DISTINCT) {
      seen.values().removeIf(repeats -> now - repeats.loggedAt >= GAP_NANOS);
    }
    List<?> key = seen.size() < MAX_DISTINCT || seen.containsKey(failure) ? failure : List.of();
    Repeats repeats = seen.computeIfAbsent(key, first -> new Repeats(now - GAP_NANOS));
    if (now - repeats.loggedAt < GAP_NANOS) {
      repeats.since++;
      return Optional.empty();
    }
    seen.put(key, new Repeats(now));
    return Optional.of(
        repeats.since == 0 ? "" : " %s more like it were not logged.".formatted(repeats.since));
  }

  /** Two failures are the same if the same types were thrown in the same places. */
  private static List<?> originOf(Throwable failure) {
    return Causes.of(failure)
        .map(
            each -> List.of(each.getClass(), Arrays.stream(each.getStackTrace()).limit(3).toList()))
        .toList();
  }

  private static @Nullable Throwable withoutMessages(Throwable failure) {
    List<Throwable> chain = Causes.of(failure).toList();
    Throwable copy = null;
    for (int i = chain.size() - 1; i >= 0; i--) {
      copy = new Failure(chain.get(i), copy);
    }
    return copy;
  }
}
