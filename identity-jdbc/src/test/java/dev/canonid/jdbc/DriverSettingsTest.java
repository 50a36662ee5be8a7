package dev.canonid.jdbc;

import static dev.canonid.jdbc.OnEachDatabase.a;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.Identities;
import dev.canonid.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings that change how PostgreSQL's driver sends several statements, or a savepoint. */
final class DriverSettingsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "prepareThreshold=0",
        "prepareThreshold=-1",
        "preferQueryMode=simple",
        "autosave=always&cleanupSavepoints=true",
        "autosave=conservative",
        "stringtype=unspecified",
        "defaultRowFetchSize=1"
      })
  void writesSucceedAndFailAsUsualInTheCallersTransaction(String setting) throws SQLException {
    try (HikariDataSource pool =
            TestDatabase.POSTGRESQL.newPool(
                config -> config.setJdbcUrl(config.getJdbcUrl() + "&" + setting));
        Connection connection = pool.getConnection()) {
      JdbcIdentities map = JdbcIdentities.create(pool);
      MapTables.execute(pool, "alter table canonid.journal add check (actor <> 'bo')");
      CanonicalId survivor = map.alias(CanonicalId.generate(), a("sap:0")).canonicalId();
      connection.setAutoCommit(false);
      Identities view = map.on(connection);
      // Enough rounds for the driver to prepare each statement on the server.
      for (int i = 0; i < 7; i++) {
        CanonicalId id = view.register(a("crm:" + i));
        EntityIdentity added = view.alias(id, a("web:" + i));
        assertThat(view.alias(id, a("web:" + i))).isEqualTo(added);
        assertThatThrownBy(() -> view.as("bo").alias(id, a("erp:1")))
            .isInstanceOf(StoreException.class);
        view.merge(survivor, id);
      }
      connection.commit();

      assertThat(map.identitiesOf(survivor)).hasSize(15);
      assertThat(map.steward().verify().violations()).isEmpty();
    }
  }
}
