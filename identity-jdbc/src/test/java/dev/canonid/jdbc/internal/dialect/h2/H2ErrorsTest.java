package dev.canonid.jdbc.internal.dialect.h2;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.StoreException.Retry;
import java.sql.SQLException;
import org.h2.api.ErrorCode;
import org.h2.message.DbException;
import org.junit.jupiter.api.Test;

final class H2ErrorsTest {
  /** The race that gives this error is too rare to provoke. */
  @Test
  void h2DeadlockVictimIsRetriedAndOtherGeneralErrorsAreNot() {
    SQLException victim = general("Transaction 1 has status ROLLING_BACK, not OPEN [2.5.252/103]");

    assertThat(H2Errors.FAILURES.isConflict(victim)).isTrue();
    assertThat(H2Errors.FAILURES.translate(victim, true).retry()).isEqualTo(Retry.TRANSACTION);
    assertThat(H2Errors.FAILURES.translate(general("Chunk 7 not found"), true).retry())
        .isEqualTo(Retry.NEVER);
  }

  private static SQLException general(String detail) {
    return DbException.getJdbcSQLException(ErrorCode.GENERAL_ERROR_1, detail);
  }
}
