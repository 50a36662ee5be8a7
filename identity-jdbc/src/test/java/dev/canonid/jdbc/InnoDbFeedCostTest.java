package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.LoadOptions;
import dev.canonid.LoadRow;
import dev.canonid.Steward;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class InnoDbFeedCostTest {
  private static final int BACKLOG = 1_000;

  @ParameterizedTest
  @EnumSource(names = {"MYSQL", "MARIADB"})
  void aPageOfTheFeedDoesNotReadAllThatLacksAPosition(TestDatabase database) {
    try (HikariDataSource session = database.newPool(pool -> pool.setMaximumPoolSize(1))) {
      Steward steward = JdbcIdentities.create(session).steward();
      steward.load(
          IntStream.range(0, BACKLOG).mapToObj(n -> LoadRow.of(n, "order").with("erp", "E" + n)),
          // Batches this small leave their entries without a position.
          LoadOptions.joining().withBatchSize(50));
      long before = MapTables.rowsReadBy(session);

      assertThat(steward.changes(0, 5)).hasSize(5);
      assertThat(steward.latestChanges(5)).hasSize(5);

      assertThat(MapTables.rowsReadBy(session) - before).isBetween(10L, BACKLOG / 2L);
    }
  }
}
