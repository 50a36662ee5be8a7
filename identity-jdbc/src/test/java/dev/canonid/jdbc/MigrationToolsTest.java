package dev.canonid.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import liquibase.Liquibase;
import liquibase.database.jvm.JdbcConnection;
import liquibase.resource.DirectoryResourceAccessor;
import org.flywaydb.core.Flyway;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** What the page on setup says of an application's own Flyway or Liquibase. */
@ParameterizedClass
@CsvSource({"FLYWAY, H2", "FLYWAY, POSTGRESQL", "LIQUIBASE, H2", "LIQUIBASE, POSTGRESQL"})
final class MigrationToolsTest {
  enum Tool {
    FLYWAY,
    LIQUIBASE
  }

  private static final Alias ORDER = Alias.of("order", "portal", "10482");

  /** Held in a field, since a logger that is collected forgets its level. */
  private static final Logger LIQUIBASE_LOG = Logger.getLogger("liquibase");

  static {
    LIQUIBASE_LOG.setLevel(Level.WARNING);
  }

  private final Tool tool;
  private final TestDatabase database;
  private final HikariDataSource pool;

  @TempDir Path scripts;

  MigrationToolsTest(Tool tool, TestDatabase database) {
    this.tool = tool;
    this.database = database;
    this.pool = database.newPool();
  }

  @AfterEach
  void closePool() {
    pool.close();
  }

  @Test
  void mapOpensAfterTheMigrationsAndLeavesTheirHistoryAlone() throws Exception {
    String script = "create table orders (id integer)";
    migrate(script);
    List<String> history = history();

    JdbcIdentities.create(pool).register(ORDER);
    migrate(script);

    assertThat(history()).hasSize(1).isEqualTo(history);
  }

  @Test
  void migrationsRunAfterTheMapAndReadItsViews() throws Exception {
    JdbcIdentities.create(pool).register(ORDER);

    migrate("create view order_ids as select external_id from canonid.entity_identity");

    assertThat(column("select external_id from order_ids")).containsExactly("10482");
  }

  @Test
  void migrationCreatesTheTablesOfAMapThatOnlyChecks() throws Exception {
    JdbcIdentities.Builder checking = JdbcIdentities.builder(pool).checkOnly();
    assertThatThrownBy(checking::build)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("ddl");
    String script = JdbcAdmin.ddl(JdbcAdmin.Product.valueOf(database.name()), "canonid", 0);

    migrate(script);
    migrate(script);

    JdbcIdentities identities = checking.build();
    CanonicalId order = identities.register(ORDER);
    assertThat(identities.resolve(ORDER)).contains(order);
    assertThat(history()).hasSize(1);
  }

  private void migrate(String script) throws Exception {
    Files.writeString(scripts.resolve("V7__canonid.sql"), script);
    if (tool == Tool.FLYWAY) {
      Flyway.configure().dataSource(pool).locations("filesystem:" + scripts).load().migrate();
      return;
    }
    Files.writeString(scripts.resolve("changelog.yaml"), changelogOnThePage());
    try (Connection connection = pool.getConnection()) {
      var files = new DirectoryResourceAccessor(scripts);
      new Liquibase("changelog.yaml", files, new JdbcConnection(connection)).update();
    }
  }

  private static String changelogOnThePage() throws IOException {
    String page = Files.readString(Path.of("../docs/map/setup.md"));
    return page.substring(page.indexOf("databaseChangeLog:")).split("```", 2)[0];
  }

  private List<String> history() {
    return column(
        tool == Tool.FLYWAY
            ? "select \"script\" from \"flyway_schema_history\" where \"version\" is not null"
            : "select id from databasechangelog");
  }

  private List<String> column(String query) {
    return Jdbi.create(pool).withHandle(h -> h.createQuery(query).mapTo(String.class).list());
  }
}
