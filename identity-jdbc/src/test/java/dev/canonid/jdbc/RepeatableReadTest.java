package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.canonid.CanonicalId;
import dev.canonid.ExternalId;
import dev.canonid.Identities;
import dev.canonid.RuleViolationException;
import dev.canonid.StoreException;
import dev.canonid.SystemName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A caller whose snapshot is older than a rival's write must retry, and never damage the map. */
final class RepeatableReadTest extends OnEachDatabase {
  private CanonicalId first;
  private CanonicalId second;

  @BeforeEach
  void createTwoEntities() {
    first = entity("crm:1", "sap:1");
    second = entity("crm:2");
  }

  @Test
  void aliasIsNotStrandedOnAnIdThatWasMergedAway() throws SQLException {
    afterUnseen(() -> map.merge(first, second), view -> view.alias(second, a("web:w")));

    assertThat(map.resolve(a("web:w"))).contains(first);
  }

  @Test
  void mergeTakesAlongAnAliasThatItsSnapshotLacks() throws SQLException {
    afterUnseen(() -> map.alias(second, a("web:w")), view -> view.merge(first, second));

    assertThat(map.resolve(a("web:w"))).contains(first);
  }

  @Test
  void mergeDemotesInFavourOfAPrimaryThatItsSnapshotLacks() throws SQLException {
    afterUnseen(() -> map.alias(second, a("sap:2")), view -> view.merge(second, first));

    assertThat(map.translate(a("sap:1"), SystemName.of("sap"))).contains(ExternalId.of("2"));
  }

  @Test
  void eraseRemovesARetiredAliasThatItsSnapshotLacks() throws SQLException {
    afterUnseen(
        () -> {
          map.alias(second, a("web:w"));
          steward.retire(second, a("web:w"));
        },
        view -> view.steward().erase(second));

    assertThat(steward.stats().retiredAliases()).isZero();
  }

  @Test
  void retireEndsATenureThatItsSnapshotLacks() throws SQLException {
    afterUnseen(
        () -> map.alias(second, a("web:w")), view -> view.steward().retire(second, a("web:w")));

    assertThat(map.resolve(a("web:w"))).isEmpty();
  }

  @Test
  void aliasIsGivenAgainAfterARetirementThatItsSnapshotLacks() throws SQLException {
    afterUnseen(() -> steward.retire(first, a("sap:1")), view -> view.alias(first, a("sap:1")));

    assertThat(map.resolve(a("sap:1"))).contains(first);
  }

  @Test
  void registerMakesNoSecondEntity() throws SQLException {
    afterUnseen(() -> entity("crm:3"), view -> view.register(a("crm:3")));

    assertThat(steward.stats().entities()).isEqualTo(3);
  }

  @Test
  void mergeRespectsAPairThatItsSnapshotLacks() {
    assertThatThrownBy(
            () ->
                afterUnseen(
                    () -> steward.keepApart(first, second), view -> view.merge(first, second)))
        .isInstanceOf(RuleViolationException.class);
  }

  /** Takes a snapshot, lets the rival commit, and writes; then retries once if it is told to. */
  private void afterUnseen(Runnable rival, Consumer<Identities> write) throws SQLException {
    try (Connection connection = begin()) {
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
      JdbcIdentities view = map.on(connection);
      assertThat(view.resolve(a("crm:1"))).contains(first);
      rival.run();
      try {
        write.accept(view);
      } catch (StoreException e) {
        assertThat(e.retry()).as(e.getMessage()).isEqualTo(StoreException.Retry.TRANSACTION);
        connection.rollback();
        write.accept(view);
      }
      connection.commit();
    }
    assertSound();
  }
}
