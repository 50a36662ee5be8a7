package dev.canonid.jdbc;

import static dev.canonid.jdbc.Polling.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.h2.tools.Server;
import org.junit.jupiter.api.Test;

/** HikariCP does not know H2's errors for a lost connection, and keeps one that is in use. */
final class WholeMapH2ServerTest {
  private static final String DATABASE = "mem:restarted";
  private static final Alias TWO = Alias.of("customer", "crm", "2");

  @Test
  void followsAgainAfterTheServerHasRestarted() throws SQLException {
    Server server = Server.createTcpServer("-tcpPort", "0").start();
    try (HikariDataSource local = poolOf("jdbc:h2:" + DATABASE);
        HikariDataSource remote =
            poolOf("jdbc:h2:tcp://127.0.0.1:%s/%s".formatted(server.getPort(), DATABASE))) {
      JdbcIdentities otherNode = JdbcIdentities.create(local);
      CanonicalId one = otherNode.register(Alias.of("customer", "crm", "1"));
      CanonicalId two = otherNode.register(TWO);
      try (JdbcIdentities map =
          JdbcIdentities.builder(remote).cache(CacheOptions.wholeMap(Duration.ofDays(1))).build()) {
        map.syncCache();
        String port = Integer.toString(server.getPort());
        server.stop();
        assertThat(map.resolve(TWO)).contains(two);
        server = Server.createTcpServer("-tcpPort", port).start();
        otherNode.merge(one, two);

        eventually(() -> map.resolve(TWO).equals(Optional.of(one)));
      }
    } finally {
      server.stop();
    }
  }

  private static HikariDataSource poolOf(String url) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMaximumPoolSize(2);
    // Or it would test the connection after two minutes anyway.
    pool.setKeepaliveTime(0);
    return pool;
  }
}
