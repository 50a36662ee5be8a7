package dev.canonid.jdbc.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.TestDatabase;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Writes the current format's dumps for {@link StoredFormatTest}. It runs only when it is named,
 * with {@code -Dtest=DumpFormat}, and needs {@code pg_dump}.
 */
final class DumpFormat {
  @ParameterizedTest
  @EnumSource
  void dump(TestDatabase database) throws Exception {
    String url = database.newUrl();
    try (JdbcIdentities identities =
        JdbcIdentities.builder(url).suppressionKey(SampleSuppression.KEY).build()) {
      SampleStore.fill(identities);
    }
    String format = lines(url, "select max(version) from canonid.store_format").get(0);
    String name = "format-%s-%s.sql".formatted(format, database.name().toLowerCase(Locale.ROOT));

    List<String> dump =
        database == TestDatabase.H2
            ? lines(url, "script nopasswords nosettings schema canonid")
            : pgDump(url);

    Files.createDirectories(StoredFormatTest.DUMPS);
    Files.write(
        StoredFormatTest.DUMPS.resolve(name),
        dump.stream()
            // An older pg_dump repeats a newer server's column versions, which older servers
            // refuse.
            .filter(line -> !line.contains("(pg_attver="))
            .filter(line -> !line.matches("(?s)|--.*|\\\\(un)?restrict.*|CREATE USER.*"))
            .toList());
  }

  private static List<String> pgDump(String url) throws Exception {
    Process pgDump =
        new ProcessBuilder(
                "pg_dump",
                "--schema=canonid",
                "--no-owner",
                "--column-inserts",
                url.substring("jdbc:".length()))
            .start();
    List<String> lines = pgDump.inputReader(UTF_8).lines().toList();
    assertThat(pgDump.waitFor())
        .as(new String(pgDump.getErrorStream().readAllBytes(), UTF_8))
        .isZero();
    return lines;
  }

  private static List<String> lines(String url, String query) {
    return Jdbi.create(url).withHandle(handle -> handle.select(query).mapTo(String.class).list());
  }
}
