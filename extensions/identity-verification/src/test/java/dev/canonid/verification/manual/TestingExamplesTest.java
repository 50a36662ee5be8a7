package dev.canonid.verification.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.Identities;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.testing.InMemoryIdentities;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;

/** The examples of the page on testing. Each test runs twice, to show that it leaves nothing. */
final class TestingExamplesTest {
  private static final Alias ORDER = Alias.of("order", "portal", "10482");

  private static void assertEmptyThenWrite(Identities identities) {
    assertThat(identities.resolve(ORDER)).isEmpty();
    CanonicalId order = identities.register(ORDER);
    assertThat(identities.resolve(ORDER)).contains(order);
  }

  @Nested
  final class InMemory {
    // docs:start testing-memory
    private final Identities identities = InMemoryIdentities.create();

    // docs:end

    @RepeatedTest(2)
    void startsEmpty() {
      assertEmptyThenWrite(identities);
    }
  }

  @Nested
  final class OnH2 {
    // docs:start testing-h2
    private final JdbcIdentities identities = JdbcIdentities.open("jdbc:h2:mem:");

    @AfterEach
    void closeMap() {
      identities.close();
    }

    // docs:end

    @RepeatedTest(2)
    void startsEmpty() {
      assertEmptyThenWrite(identities);
    }

    @Test
    void sharesNothingWithAMapThatIsOpenAtTheSameTime() {
      identities.register(ORDER);
      try (JdbcIdentities other = JdbcIdentities.open("jdbc:h2:mem:")) {
        assertEmptyThenWrite(other);
      }
    }
  }

  @Nested
  final class RolledBack {
    private static final HikariDataSource dataSource = TestDatabase.H2.newPool();

    // docs:start testing-rollback
    private static final JdbcIdentities shared = JdbcIdentities.create(dataSource);
    private Connection connection;
    private Identities identities;

    @BeforeEach
    void begin() throws SQLException {
      connection = dataSource.getConnection();
      connection.setAutoCommit(false);
      identities = shared.on(connection);
    }

    @AfterEach
    void rollBack() throws SQLException {
      connection.rollback();
      connection.close();
    }

    // docs:end

    @AfterAll
    static void closePool() {
      shared.close();
      dataSource.close();
    }

    @RepeatedTest(2)
    void startsEmpty() {
      assertEmptyThenWrite(identities);
    }
  }
}
