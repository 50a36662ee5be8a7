package dev.canonid.cli;

import dev.canonid.jdbc.JdbcIdentities;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command on the user's store. */
abstract class StoreCommand extends BaseCommand {
  private static final String DEFAULT_URL = "jdbc:h2:./canonid";

  @Option(
      names = "--db",
      paramLabel = "JDBC_URL",
      description =
          "The database. Default: CANONID_DB, else the H2 file canonid.mv.db in this folder. CANONID_USER and CANONID_PASSWORD give credentials.")
  @Nullable String db;

  @Option(names = "--schema", paramLabel = "NAME", description = "The schema. Default: canonid.")
  String schema = "canonid";

  final String url() {
    return db != null ? db : environment().getOrDefault("CANONID_DB", DEFAULT_URL);
  }

  /** Opens the store, and creates it if it is new. */
  final JdbcIdentities open() {
    return JdbcIdentities.builder(url())
        .credentials(environment().get("CANONID_USER"), environment().get("CANONID_PASSWORD"))
        .schema(schema)
        .build();
  }
}
