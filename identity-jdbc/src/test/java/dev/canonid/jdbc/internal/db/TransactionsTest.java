package dev.canonid.jdbc.internal.db;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.jdbc.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class TransactionsTest {
  @ParameterizedTest
  @EnumSource
  void commitThatWasAnsweredStandsThoughTheConnectionIsThenLost(TestDatabase database)
      throws SQLException {
    Connection connection = DriverManager.getConnection(database.newUrl());
    Transactions.Finish commitAndDie =
        c -> {
          c.commit();
          c.close();
        };

    String result = Transactions.owned(connection, commitAndDie, c -> "written");

    assertThat(result).isEqualTo("written");
  }
}
