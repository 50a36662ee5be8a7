package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.jdbc.internal.dialect.Causes;
import dev.canonid.jdbc.internal.dialect.SqlErrorKind;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The servers' error numbers. Their SQL states say little, and the drivers change some. */
public final class MySqlErrors {
  static final SqlErrors FAILURES = MySqlDialect.mysql().failures();

  static final int DATABASE_DENIED = 1044;
  static final int NULL_REFUSED = 1048;
  static final int TABLE_DENIED = 1142;
  public static final int NO_SUCH_SAVEPOINT = 1305;

  /** The storage engine's own number, which the server puts in a message of any language. */
  private static final String READ_ONLY_TABLE = " 165 ";

  private MySqlErrors() {}

  static Optional<SqlErrorKind> meaningOf(SQLException e) {
    return Optional.ofNullable(
        switch (e.getErrorCode()) {
          case 1062, 1586 -> SqlErrorKind.DUPLICATE_KEY;
          // A deadlock, which is also how Galera refuses a commit; MariaDB's snapshot isolation;
          // Group Replication's refusal.
          case 1213, 1020, 3101 -> SqlErrorKind.CONFLICT;
          // A lock wait, which may have ended the transaction; a cancelled statement; time limits.
          // MariaDB reports a wait for the journal's AUTO-INC lock that timed out as 1467.
          case 1205, 1317, 1969, 3024, 1467 -> SqlErrorKind.TIMEOUT;
          // The server or the transaction is read-only. The last two come from innodb_read_only,
          // which marks an Aurora reader, and MySQL also reports that as a lock that it cannot get.
          case 1290, 1792, 1836, 1036, 1874 -> SqlErrorKind.READ_ONLY;
          case 1015 ->
              String.valueOf(e.getMessage()).contains(READ_ONLY_TABLE)
                  ? SqlErrorKind.READ_ONLY
                  : null;
          // "Got error during COMMIT".
          case 1180 -> SqlErrorKind.UNCONFIRMED;
          // A Galera node that is not ready. Another connection may reach one that is.
          case 1047 -> SqlErrorKind.CLOSED;
          // Disk or table full; too many connections; server stopping; session killed or idle.
          case 1021, 1114, 1040, 1203, 1226, 1053, 1927, 3169, 4031 -> SqlErrorKind.OUTAGE;
          // A packet is too large. The connection is lost, but a retry would fare no better.
          case 1153 -> SqlErrorKind.OTHER;
          case 0 -> reportedByMySqlsDriver(e);
          default -> null;
        });
  }

  public static boolean is(int code, Throwable failure) {
    return Causes.ofType(SQLException.class, failure).anyMatch(sql -> sql.getErrorCode() == code);
  }

  /** The driver has no numbers for its own time limit, or for a write that it will not send. */
  private static @Nullable SqlErrorKind reportedByMySqlsDriver(SQLException e) {
    if (e.getSQLState() == null
        && (e instanceof SQLTimeoutException || e.getCause() instanceof SQLTimeoutException)) {
      return SqlErrorKind.TIMEOUT;
    }
    return "S1009".equals(e.getSQLState())
            && String.valueOf(e.getMessage()).startsWith("Connection is read-only")
        ? SqlErrorKind.READ_ONLY
        : null;
  }
}
