package dev.canonid.jdbc;

import static dev.canonid.jdbc.OnEachDatabase.a;
import static dev.canonid.jdbc.OnEachDatabase.failure;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import dev.canonid.StoreException.Retry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.hsqldb.jdbc.JDBCDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Databases that the map must refuse, and settings that it must work under. */
final class OpeningTest {
  @Test
  void anotherDatabaseIsRefusedByName() {
    JDBCDataSource hsqldb = new JDBCDataSource();
    hsqldb.setUrl("jdbc:hsqldb:mem:refused");

    assertThat(failure(Retry.NEVER, () -> JdbcIdentities.create(hsqldb)))
        .hasMessageContaining("HSQL Database Engine is not supported");
    assertThat(failure(Retry.NEVER, () -> JdbcIdentities.open("jdbc:sqlite::memory:")))
        .hasMessageContaining("sqlite is not supported");
  }

  @Test
  void unreachableDatabaseIsNamedWithoutItsPassword() throws IOException {
    // A port that is bound but not listening refuses connections, and nobody else can take it.
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0));
      String server = "127.0.0.1:" + reserved.getLocalPort();

      StoreException failure =
          failure(
              Retry.CALL,
              () -> JdbcIdentities.open("jdbc:postgresql://" + server + "/map?password=hunter2"));

      assertThat(failure)
          .hasMessageContainingAll("unavailable", server)
          .hasMessageNotContaining("hunter2");
    }
  }

  @ParameterizedTest
  @EnumSource
  void mapsInTwoSchemasSeeNothingOfEachOtherAndEachHasItsView(TestDatabase database) {
    try (HikariDataSource pool = database.newPool()) {
      String name = TestDatabase.uniqueName();
      JdbcIdentities north = JdbcIdentities.builder(pool).schema("North" + name).build();
      JdbcIdentities south = JdbcIdentities.create(pool);
      CanonicalId id =
          north.merge(north.register(a("crm:1")), north.register(a("crm:2"))).survivor();
      north.steward().retire(id, a("crm:1"));

      assertThat(south.resolve(a("crm:2"))).isEmpty();
      assertThat(
              MapTables.cells(
                  pool,
                  "select canonical_id, entity_type, system_name, external_id from north"
                      + name
                      + ".entity_identity"))
          .containsExactly(id.toString(), "customer", "crm", "2");
    }
  }
}
