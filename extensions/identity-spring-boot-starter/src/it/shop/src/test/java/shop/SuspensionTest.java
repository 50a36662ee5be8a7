package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shop.HandlersContract.alias;
import static shop.HandlersContract.in;

import dev.canonid.StoreException;
import dev.canonid.jdbc.TestDatabase;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.Receipt;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shop.RunningShop.AutoCommit;
import shop.RunningShop.Manager;

class SuspensionTest {
  private final Envelope message = Envelope.builder("paid").build();

  @ParameterizedTest
  @CsvSource({"H2, JDBC", "POSTGRESQL, JPA", "MYSQL, JDBC"})
  void receiveThatNeedsWhatItsCallerHoldsSaysSo(TestDatabase database, Manager manager)
      throws SQLException {
    try (RunningShop shop =
        new RunningShop(
            database,
            manager,
            AutoCommit.ON,
            "canonid.lock-timeout=2s",
            "spring.datasource.hikari.maximum-pool-size=2",
            "spring.datasource.hikari.connection-timeout=2000")) {
      Inbox inbox = Inbox.of(shop.map, "paid", (message, c) -> shop.map.register(alias("B-1")));

      in(
          shop.transactions(),
          false,
          () -> {
            shop.map.register(alias("B-1"));
            assertRefused(inbox, "lock");
          });

      try (Connection leavingAPoolOfOne = shop.pool.getConnection()) {
        in(shop.transactions(), true, () -> assertRefused(inbox, "connection"));
        assertThat(inbox.receive(message)).isEqualTo(Receipt.APPLIED);
      }
    }
  }

  private void assertRefused(Inbox inbox, String lacking) {
    assertThatThrownBy(() -> inbox.receive(message))
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("suspended", lacking);
  }
}
