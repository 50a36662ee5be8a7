package dev.canonid.jdbc.internal.dialect;

import dev.canonid.StoreException;
import dev.canonid.StoreException.Retry;
import dev.canonid.jdbc.internal.dialect.h2.H2Errors;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what drivers, pools and Jdbi throw into {@link StoreException}. */
public final class Failures {
  private static final String RETRY_ALL = " Roll back and retry the whole transaction.";
  private static final String DUPLICATE_KEY = "23505";
  private static final String READ_ONLY = "25006";

  /** The standard's "transaction resolution unknown". */
  private static final String UNCONFIRMED = "08007";

  private static final Set<String> CONFLICT = Set.of("40001", "40P01");
  private static final Set<String> POSTGRES_TIMEOUT = Set.of("55P03", "57014");

  /** Connection lost, resources short, server stopping, session ended by a time limit. */
  private static final Pattern OUTAGE = Pattern.compile("08...|53...|57P0.|25P0[34]");

  private static final Pattern PASSWORD =
      Pattern.compile("(?i)(?<=password=)[^&;\\s]+|(?<=//)[^/@\\s]+:[^/\\s]*(?=@)");

  private Failures() {}

  /** An error that no retry will cure. */
  public static StoreException unusable(String message) {
    return new StoreException(message, Retry.NEVER, null);
  }

  /** Wraps a failure. Jdbi's wrapper and a batch's are dropped, because both quote bound values. */
  public static StoreException translate(Exception failure, boolean inCallersTransaction) {
    SQLException sql = sqlCause(failure);
    Throwable cause = sql != null ? sql : failure;
    String state = state(failure);
    Retry again = inCallersTransaction ? Retry.TRANSACTION : Retry.CALL;
    String advice = inCallersTransaction ? RETRY_ALL : "";
    if (CONFLICT.contains(state)) {
      return error(
          "The database reported a deadlock or serialization failure." + advice, again, cause);
    }
    if (isShortLockWait(failure) || POSTGRES_TIMEOUT.contains(state)) {
      return error(
          "Timed out waiting for a lock that another transaction holds, or for a slow statement."
              + advice,
          again,
          cause);
    }
    if (UNCONFIRMED.equals(state)) {
      return error(
          "The write may have taken effect, but is not confirmed: " + firstLine(cause),
          again,
          cause);
    }
    if (READ_ONLY.equals(state)) {
      return error(
          "The database takes no writes for now, as during a switchover or on a standby: "
              + firstLine(cause),
          again,
          cause);
    }
    if (sql != null && isOutage(sql)) {
      return error("The database is unavailable: " + firstLine(cause), again, cause);
    }
    return error("The database failed: " + firstLine(cause), Retry.NEVER, cause);
  }

  /** The error for a write in a transaction that its caller has made read-only. */
  public static StoreException inReadOnlyTransaction(Exception failure) {
    Throwable cause = Objects.requireNonNullElse(sqlCause(failure), failure);
    return error("The caller's transaction is read-only: " + firstLine(cause), Retry.NEVER, cause);
  }

  /** Marks the failure of a commit as unconfirmed, unless the server has refused the commit. */
  public static SQLException duringCommit(SQLException e) {
    boolean unanswered = isOutage(e) && !isShortLockWait(e) && !isConflict(e);
    return unanswered ? unconfirmed("the database is unavailable. " + firstLine(e), e) : e;
  }

  public static SQLException unconfirmed(String reason, SQLException cause) {
    return new SQLException(reason, UNCONFIRMED, cause);
  }

  public static boolean isUnconfirmed(SQLException e) {
    return UNCONFIRMED.equals(e.getSQLState());
  }

  /** Whether a write was refused because its transaction, or the whole server, is read-only. */
  public static boolean isReadOnly(Throwable failure) {
    return READ_ONLY.equals(state(failure));
  }

  /**
   * Whether the connection will go on failing, though a pool takes it for sound. H2 reports a
   * database that it has closed with codes of its own, and a primary that became a standby answers.
   */
  public static boolean spoilsConnection(Throwable failure) {
    for (Throwable t = failure; t != null; t = t.getCause()) {
      if (t instanceof SQLException sql && H2Errors.isClosed(sql)) {
        return true;
      }
    }
    return isReadOnly(failure);
  }

  /** Rewords an error for a caller who has no transaction, because the one that failed was ours. */
  public static StoreException outsideAnyTransaction(StoreException failure) {
    if (isReadOnly(failure)) {
      return translate(failure, false);
    }
    return failure.retry() == Retry.TRANSACTION
        ? new StoreException(
            firstLine(failure).replace(RETRY_ALL, ""), Retry.CALL, failure.getCause())
        : failure;
  }

  /** Whether the database ended the transaction to let a rival go on. */
  public static boolean isConflict(Throwable failure) {
    return CONFLICT.contains(state(failure));
  }

  /** Whether H2 gave up on a lock, which it does after two seconds by default. */
  public static boolean isShortLockWait(Throwable failure) {
    SQLException sql = sqlCause(failure);
    return sql != null && H2Errors.isLockTimeout(sql);
  }

  /** Whether a unique key was taken. On PostgreSQL the transaction must then be rolled back. */
  public static boolean isDuplicateKey(Throwable failure) {
    return DUPLICATE_KEY.equals(state(failure));
  }

  private static boolean isOutage(SQLException e) {
    return OUTAGE.matcher(state(e)).matches()
        || H2Errors.isOutage(e)
        || e instanceof SQLTransientException;
  }

  private static StoreException error(String message, Retry retry, Throwable cause) {
    String safe = PASSWORD.matcher(message).replaceAll("***");
    for (Throwable t = cause; t != null; t = t.getCause()) {
      if (PASSWORD.matcher(String.valueOf(t.getMessage())).find()) {
        return new StoreException(safe, retry, null);
      }
    }
    return new StoreException(safe, retry, cause);
  }

  // Later lines hold the statement, or the failing row.
  private static String firstLine(Throwable cause) {
    String message = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
    return message.lines().findFirst().orElse(message).replace("; SQL statement:", "");
  }

  private static String state(Throwable failure) {
    SQLException sql = sqlCause(failure);
    if (sql == null) {
      return "";
    }
    return H2Errors.isDeadlockVictim(sql)
        ? "40001"
        : Objects.requireNonNullElse(sql.getSQLState(), "");
  }

  private static @Nullable SQLException sqlCause(Throwable failure) {
    for (Throwable t = failure; t != null; t = t.getCause()) {
      if (t instanceof BatchUpdateException batch && batch.getNextException() != null) {
        return batch.getNextException();
      }
      if (t instanceof SQLException sql) {
        return sql;
      }
    }
    return null;
  }
}
