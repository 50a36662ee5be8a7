package dev.canonid.cli.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.cli.Cli;
import dev.canonid.cli.output.Exit;
import dev.canonid.jdbc.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The commands on a store that the first release left. */
final class OldStoreTest {
  private static final Path DUMPS = Path.of("../identity-jdbc/src/test/resources/formats");
  private static final Object[] RESOLVE = {"resolve", "customer", "crm", "a"};
  private static final String HOLDER = "01900000-0000-7000-8000-00000000000a";

  @ParameterizedTest
  @EnumSource(names = {"H2", "POSTGRESQL"})
  void aCommandThatOnlyReadsUpgradesIt(TestDatabase database) throws Exception {
    assertThat(Cli.on(oldStore(database)).ok(RESOLVE)).contains(HOLDER);
  }

  @Test
  void aUserWhoMayNotRunDdlIsToldWhatTheOwnerMustRun() throws Exception {
    String owner = oldStore(TestDatabase.POSTGRESQL);
    String role = TestDatabase.uniqueName();
    execute(
        owner,
        """
        create user %1$s;
        grant usage on schema canonid to %1$s;
        grant select on all tables in schema canonid to %1$s
        """
            .formatted(role));
    Cli user = Cli.on(owner.replace("user=postgres", "user=" + role));
    assertThat(user.run(RESOLVE).exits(Exit.FAILED).err())
        .contains("canonid ddl --from-format 3", "permission denied");

    execute(owner, Cli.on(owner).ok("ddl", "--from-format", 3, "--role", role));

    assertThat(user.ok(RESOLVE)).contains(HOLDER);
    assertThat(user.ok("subscription", "list")).contains("0 subscriptions");
  }

  private static String oldStore(TestDatabase database) throws IOException, SQLException {
    String url = database.newUrl();
    String dump = "format-3-%s.sql".formatted(database.name().toLowerCase(Locale.ROOT));
    execute(url, Files.readString(DUMPS.resolve(dump)));
    return url;
  }

  private static void execute(String url, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
