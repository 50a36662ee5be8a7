package dev.canonid.jdbc.internal.db;

import dev.canonid.jdbc.internal.db.Transactions.Ending;
import dev.canonid.jdbc.internal.dialect.SqlWork;
import dev.canonid.jdbc.internal.dialect.h2.WriteTurn;
import dev.canonid.jdbc.internal.dialect.postgresql.Confirmations;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Brackets the writes that the library itself commits or rolls back. No transaction may be open.
 *
 * @param turn null unless this is an H2 file on which writes take turns
 * @param confirmations null unless the database can have a standby
 */
record OwnWrites(
    Isolation isolation, @Nullable WriteTurn turn, @Nullable Confirmations confirmations) {

  /**
   * Runs work in a transaction, and commits it.
   *
   * @param pooled whether the session is the pool's, whose settings are known
   */
  <T> T commit(Connection connection, boolean pooled, SqlWork<T> work) throws SQLException {
    SqlWork<T> heard =
        c -> {
          if (mayHideWarnings(pooled)) {
            Confirmations.showWarnings(c);
          }
          return work.apply(c);
        };
    return confirmed(connection, c -> isolation.transaction(c, Ending.CONFIRMED_COMMIT, heard));
  }

  /** Does {@link #commit} for one statement, which commits by itself where that is as safe. */
  <T> T commitStatement(Connection connection, boolean pooled, SqlWork<T> work)
      throws SQLException {
    return isolation.isDefault() && !mayHideWarnings(pooled)
        ? confirmed(connection, c -> Transactions.autoCommitted(c, work))
        : commit(connection, pooled, work);
  }

  /** Runs work in a transaction, and rolls it back. */
  <T> T rollBack(Connection connection, SqlWork<T> work) throws SQLException {
    return inTurn(connection, c -> isolation.transaction(c, Ending.ROLLBACK, work));
  }

  /** Whether a commit was left unconfirmed, and none has been confirmed since. */
  boolean isInDoubt() {
    return confirmations != null && confirmations.isInDoubt();
  }

  private boolean mayHideWarnings(boolean pooled) {
    return confirmations != null && (!pooled || confirmations.poolHidesWarnings());
  }

  private <T> T confirmed(Connection connection, SqlWork<T> work) throws SQLException {
    return inTurn(
        connection, confirmations == null ? work : c -> confirmations.afterEarlierWrites(c, work));
  }

  private <T> T inTurn(Connection connection, SqlWork<T> work) throws SQLException {
    return turn == null ? work.apply(connection) : turn.take(connection, work);
  }
}
