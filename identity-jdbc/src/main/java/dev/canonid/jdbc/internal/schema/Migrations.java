package dev.canonid.jdbc.internal.schema;

import static java.util.function.Predicate.not;

import dev.canonid.StoreException;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.dialect.BoundSql;
import dev.canonid.jdbc.internal.dialect.FormatVersion;
import dev.canonid.jdbc.internal.dialect.PlainSql;
import dev.canonid.jdbc.internal.dialect.SchemaAdministration;
import dev.canonid.jdbc.internal.dialect.SqlErrors;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings one part of a schema to the format that this release uses, or checks that it is there. */
public record Migrations(Database database, SchemaPart part) {
  private static final Logger LOG = LoggerFactory.getLogger(Migrations.class);

  /** The text up to a semicolon that is not in the body of a function. */
  private static final Pattern STATEMENT = Pattern.compile("(?s)(?:[^;$]++|\\$\\$.*?\\$\\$)+");

  /** What opening a map may do to its tables. */
  public enum Mode {
    CHECK,
    CREATE,
    UPGRADE,
    CREATE_OR_UPGRADE
  }

  /** Refuses a database that cannot hold every ID. */
  public static void checkEncoding(Database database) {
    database.readDirectly(
        connection -> {
          database.dialect().administration().checkEncoding(connection);
          return true;
        });
  }

  /** Returns the dependency whose tables the store has beside the map's, if there is one. */
  public static Optional<String> extensionOf(Database database) {
    String query = "select extension from ${schema}.rule_set where extension is not null";
    return database.list(query, row -> row.getString(1)).stream().findFirst();
  }

  /**
   * Applies the missing scripts if the mode allows, and refuses tables that are unfit. Nodes may
   * race here.
   */
  public void prepare(Mode mode) {
    int format = storedFormat();
    if (mode == Mode.CHECK
        || (mode == Mode.UPGRADE && !part.isExtension() && !tables().contains("entity"))) {
      requireCurrent(format);
    } else if (format < part.format()) {
      migrate(format, mode != Mode.CREATE);
    }
    List<String> tables =
        Stream.concat(part.tables().stream().map(StoreTable::name), Stream.of(part.formatTable()))
            .toList();
    database.readDirectly(
        connection -> {
          administration().checkTables(connection, database.schema(), tables);
          return true;
        });
    SequenceCheck.catchUp(database, part);
  }

  /**
   * Returns the number of the last script applied, or 0. It may be a later release's, if that lets
   * this one go on.
   */
  public int storedFormat() {
    if ((part.isExtension() && extensionOf(database).isEmpty())
        || !tables().contains(part.formatTable())) {
      return 0;
    }
    int format =
        value(
            "coalesce(max(version), 0) from ${schema}." + part.formatTable(), row -> row.getInt(1));
    if (format > part.format()
        && !value(
            FormatVersion.allows(part.formatTable(), part.format()), row -> row.getBoolean(1))) {
      throw tooNew(format);
    }
    return format;
  }

  /** Refuses a schema that lacks a script. */
  public void requireCurrent(int format) {
    if (format == 0) {
      throw missing();
    }
    if (format < part.format()) {
      throw SqlErrors.unusable(
          "%s, and this release needs format %s. Run `canonid upgrade`, or have the schema's owner run the SQL that `%s` prints. The changelog says whether nodes of the earlier release must stop first."
              .formatted(isIn(format), part.format(), ddlCommand(format)));
    }
  }

  /** The error for a schema without these tables. */
  public StoreException missing() {
    return SqlErrors.unusable(
        "Schema %s has no Canonid %stables that this user can see, and this release needs format %s. Have its owner run the SQL that `%s` prints%s."
            .formatted(
                schema(),
                label(),
                part.format(),
                ddlCommand(0),
                part.isExtension() ? ", or `canonid upgrade --" + part.option() + "`" : ""));
  }

  StoreException tooNew(int format) {
    return SqlErrors.unusable(
        "%s, but this release knows formats only up to %s. Upgrade Canonid."
            .formatted(isIn(format), part.format()));
  }

  private void migrate(int seen, boolean mayUpgrade) {
    AtomicInteger found = new AtomicInteger();
    try {
      database.writeDirectly(
          connection -> {
            Migrations locked = new Migrations(database.on(connection), part);
            administration()
                .changeSchema(
                    connection,
                    schema(),
                    () -> found.set(locked.applyMissing(connection, mayUpgrade)));
            return true;
          });
    } catch (StoreException e) {
      if (e.isRetryable() || e.getCause() == null || (seen == 0 && !part.isExtension())) {
        throw e;
      }
      throw new StoreException(
          "%s, and could not be upgraded. If this user may not run DDL, have the owner run the SQL that `%s` prints. %s"
              .formatted(
                  seen == 0
                      ? "Schema %s lacks the %stables".formatted(schema(), label())
                      : isIn(seen),
                  ddlCommand(seen),
                  e.getMessage()),
          e.retry(),
          e.getCause());
    }
    if (found.get() < part.format()) {
      LOG.info(
          "{} Canonid's {}tables in schema {}, which are now in format {}.",
          found.get() == 0 ? "Created" : "Upgraded",
          label(),
          schema(),
          part.format());
    }
  }

  /**
   * Returns the format that it found. Only under the lock can it tell older tables from those that
   * another node is still creating.
   */
  private int applyMissing(Connection connection, boolean mayUpgrade) {
    int found = storedFormat();
    if (found >= part.format()) {
      return found;
    }
    if (found > 0 && !mayUpgrade) {
      requireCurrent(found);
    }
    int reached = found;
    if (!part.isExtension()) {
      List<String> tables = tables();
      boolean isOld = found > 0 || tables.contains(FlywayRunner.HISTORY_TABLE);
      if (isOld && found < SchemaPart.FORMAT_OF_A_NEW_STORE && administration().usesFlyway()) {
        FlywayRunner.migrate(connection, database.dialect(), database.schema(), found);
        reached = SchemaPart.FORMAT_OF_A_NEW_STORE;
      } else if (tables.isEmpty()) {
        createSchema();
      } else if (!tables.contains(part.formatTable())) {
        throw SqlErrors.unusable(
            "Schema %s already holds table %s, and Canonid needs a schema of its own."
                .formatted(schema(), tables.get(0)));
      }
    }
    if (reached < part.format()) {
      execute(part.scriptFrom(reached, database.dialect(), database.schema()));
    }
    return found;
  }

  // Not write(): DDL may commit, and the savepoint would be gone.
  private void execute(String script) {
    database.readDirectly(
        connection -> {
          for (String statement : statementsOf(script)) {
            PlainSql.execute(connection, statement);
          }
          return true;
        });
  }

  /** Some settings of the drivers allow only one statement at a time. */
  private static List<String> statementsOf(String script) {
    return STATEMENT
        .matcher(script.replaceAll("(?m)^--.*", ""))
        .results()
        .map(found -> found.group().strip())
        .filter(not(String::isEmpty))
        .toList();
  }

  /** It looks first, since "if not exists" needs the privilege all the same. */
  private void createSchema() {
    if (names("select schema_name from information_schema.schemata where schema_name = ?")
        .isEmpty()) {
      execute(database.schema().render(administration().createSchema()));
    }
  }

  private List<String> tables() {
    return names("select lower(table_name) from information_schema.tables where table_schema = ?");
  }

  private List<String> names(String query) {
    return database.list(query, row -> row.getString(1), schema());
  }

  private <T> T value(String selected, BoundSql.Reader<T> reader) {
    return database.list("select " + selected, reader).get(0);
  }

  private String isIn(int format) {
    return "Schema %s is in %sformat %s".formatted(schema(), label(), format);
  }

  private String ddlCommand(int format) {
    return part.isExtension()
        ? "canonid ddl --%s --from-format %s".formatted(part.option(), SchemaPart.MAP.format())
        : "canonid ddl" + (format == 0 ? "" : " --from-format " + format);
  }

  private String label() {
    return part.isExtension() ? part.option() + " " : "";
  }

  private String schema() {
    return database.schema().name();
  }

  private SchemaAdministration administration() {
    return database.dialect().administration();
  }
}
