package dev.canonid.jdbc.sample;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Stored data opens in every later release. Each dump under {@code formats/} has the tables, rows
 * and migration history that one format left behind, and is never changed once it is released.
 */
final class StoredFormatTest {
  static final Path DUMPS = Path.of("src/test/resources/formats");

  static Stream<Path> dumps() throws IOException {
    try (Stream<Path> files = Files.list(DUMPS)) {
      return files.sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("dumps")
  void opensReadsBackAndCarriesOn(Path dump) throws Exception {
    boolean h2 = dump.toString().endsWith("h2.sql");
    String url = (h2 ? TestDatabase.H2 : TestDatabase.POSTGRESQL).newUrl();
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(Files.readString(dump));
    }

    try (JdbcIdentities identities = JdbcIdentities.open(url)) {
      SampleStore.check(identities);
    }
  }
}
