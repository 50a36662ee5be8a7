package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.LoadOptions;
import dev.canonid.LoadRow;
import dev.canonid.StoreException;
import dev.canonid.SystemName;
import dev.canonid.contract.Race;
import dev.canonid.jdbc.internal.OpenMap;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class H2FileTest {
  @Test
  void closingCompactsASwollenH2FileAndLeavesNothingBesideIt(@TempDir Path folder) {
    String url = "jdbc:h2:" + folder.resolve("store");
    File file = folder.resolve("store.mv.db").toFile();
    int orders = 1_000;
    long swollen;
    try (JdbcIdentities identities = JdbcIdentities.open(url)) {
      for (int n = 0; n < orders; n++) {
        identities.register(Alias.of("order", "portal", "o" + n));
      }
      swollen = file.length();
    }

    assertThat(file.length()).isLessThan(swollen / 10);
    assertThat(folder.toFile().list()).containsExactly("store.mv.db");
    try (JdbcIdentities reopened = JdbcIdentities.open(url)) {
      assertThat(reopened.steward().stats().entities()).isEqualTo(orders);
    }
  }

  @Test
  void aLoadSavesTheFileAFewTimesAndWritesLittleMoreThanItsRows(@TempDir Path folder)
      throws SQLException {
    String url = "jdbc:h2:" + folder.resolve("store");
    long written;
    try (JdbcIdentities map = JdbcIdentities.open(url);
        Connection own = DriverManager.getConnection(url)) {
      long writesBefore = counter(own, "FILE_WRITE");
      long bytesBefore = counter(own, "FILE_WRITE_BYTES");

      load(map);

      assertThat(counter(own, "FILE_WRITE") - writesBefore).isLessThan(20);
      written = counter(own, "FILE_WRITE_BYTES") - bytesBefore;
    }
    try (Connection own = DriverManager.getConnection(url)) {
      PlainSql.execute(own, "shutdown compact");
    }
    assertThat(written).isLessThan(3 * folder.resolve("store.mv.db").toFile().length());
  }

  @Test
  void lookUpsReadNoRowsBesideTheirIndexes(@TempDir Path folder) throws SQLException {
    String url = "jdbc:h2:" + folder.resolve("store");
    try (JdbcIdentities map = JdbcIdentities.open(url)) {
      load(map);
    }
    try (JdbcIdentities map = JdbcIdentities.open(url);
        Connection own = DriverManager.getConnection(url)) {
      long before = counter(own, "FILE_READ");

      for (int n = 50; n < 1_000; n += 100) {
        CanonicalId id = map.resolve(Alias.of("order", "portal", "o" + n)).orElseThrow();
        assertThat(map.externalId(id, SystemName.of("portal"))).isPresent();
      }

      // The 20 look-ups need one leaf each. The rows would take ten pages more.
      assertThat(counter(own, "FILE_READ") - before).isBetween(20L, 25L);
    }
  }

  private static void load(JdbcIdentities map) {
    map.steward()
        .load(
            IntStream.range(0, 1_000).mapToObj(n -> LoadRow.of(n, "order").with("portal", "o" + n)),
            LoadOptions.joining());
  }

  private static long counter(Connection connection, String name) throws SQLException {
    return Long.parseLong(
        PlainSql.value(
            connection,
            "select setting_value from information_schema.settings where setting_name = 'info.%s'"
                .formatted(name)));
  }

  @Test
  void anEncryptedFileIsWrittenErasedFromAndReopened(@TempDir Path folder) {
    String url = "jdbc:h2:" + folder.resolve("store") + ";CIPHER=AES;USER=sa;PASSWORD=file user";
    Alias order = Alias.of("order", "portal", "10482");
    CanonicalId id;
    try (JdbcIdentities identities = JdbcIdentities.open(url)) {
      identities.steward().erase(identities.register(order));
      id = identities.register(order);
    }

    try (JdbcIdentities reopened = JdbcIdentities.open(url + ";ACCESS_MODE_DATA=r")) {
      assertThat(reopened.resolve(order)).contains(id);
    }
  }

  @Test
  void writersOfAnH2FileTakeTurnsAcrossMapsAndHoldUpNoReader(@TempDir Path folder) {
    String url = "jdbc:h2:" + folder.resolve("store");
    Alias order = Alias.of("order", "portal", "10482");
    try (JdbcIdentities first = JdbcIdentities.open(url);
        JdbcIdentities second =
            JdbcIdentities.builder(url).lockTimeout(Duration.ofMillis(50)).build()) {
      OpenMap.of(first)
          .database()
          .write(
              open -> {
                CanonicalId bySameThread = second.register(Alias.of("order", "portal", "nested"));

                assertThat(
                        Race.run(
                            () -> catchThrowable(() -> second.register(order)),
                            () -> second.resolve(bySameThread)))
                    .satisfiesExactly(
                        write ->
                            assertThat((StoreException) write)
                                .hasMessageContaining("one writer at a time")
                                .matches(StoreException::isRetryable),
                        read -> assertThat(read).isEqualTo(Optional.of(bySameThread)));
                return true;
              });

      assertThat(Race.run(() -> second.register(order))).containsExactly(first.register(order));
    }
  }

  @Test
  void aBusyPoolReopensAnH2FileThatClosedItself(@TempDir Path folder) throws SQLException {
    String url = "jdbc:h2:" + folder.resolve("store");
    Alias order = Alias.of("order", "portal", "10482");
    try (JdbcIdentities identities = JdbcIdentities.open(url)) {
      CanonicalId id = identities.register(order);
      try (Connection other = DriverManager.getConnection(url)) {
        other.createStatement().execute("shutdown immediately");
      }

      // Each of the pool's ten connections may fail one call.
      for (int call = 0; call < 10; call++) {
        try {
          identities.resolve(order);
        } catch (StoreException e) {
          assertThat(e.isRetryable()).isTrue();
        }
      }
      assertThat(identities.resolve(order)).contains(id);
    }
  }
}
