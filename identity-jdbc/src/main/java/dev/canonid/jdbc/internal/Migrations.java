package dev.canonid.jdbc.internal;

import java.util.List;

/** Brings a schema to the format that this release uses, or checks that it is there. */
public final class Migrations {
  /**
   * The scripts, in order, under {@code META-INF/canonid/DIALECT/}: on the module path, Flyway
   * could not read them from a package. Each ends by recording its number in {@code store_format}.
   */
  static final List<String> SCRIPTS =
      List.of("V1__identity_map.sql", "V2__work.sql", "V3__flows.sql");

  static final String FOLDER = "META-INF/canonid/";

  private Migrations() {}

  /** Applies the missing scripts. Flyway is loaded only if there are any. Nodes may race here. */
  public static void migrate(Database database) {
    if (storedFormat(database) == SCRIPTS.size()) {
      return;
    }
    database.writeDirectly(
        connection -> {
          database
              .dialect()
              .changeSchema(
                  connection,
                  database.schema().name(),
                  () -> {
                    int format = storedFormat(database.on(connection));
                    if (format < SCRIPTS.size()) {
                      FlywayRunner.migrate(
                          connection, database.dialect(), database.schema(), format);
                    }
                  });
          return true;
        });
  }

  /** Refuses a schema that lacks a script, and sends no DDL. */
  public static void check(Database database) {
    int format = storedFormat(database);
    if (format < SCRIPTS.size()) {
      throw Failures.unusable(
          "Schema %s %s, and this release needs format %s. Have its owner run the SQL that `canonid ddl` prints."
              .formatted(
                  database.schema().name(),
                  format == 0
                      ? "has no Canonid tables that this user can see"
                      : "is in format " + format,
                  SCRIPTS.size()));
    }
  }

  /** Returns the number of the last script applied, or 0. */
  private static int storedFormat(Database database) {
    int format =
        database.read(
            handle -> {
              boolean exists =
                  handle
                          .createQuery(
                              """
              select count(*) from information_schema.tables
              where table_schema = :schema and lower(table_name) = 'store_format'
              """)
                          .bind("schema", database.schema().name())
                          .mapTo(int.class)
                          .one()
                      > 0;
              return exists
                  ? handle
                      .createQuery("select coalesce(max(version), 0) from ${schema}.store_format")
                      .mapTo(int.class)
                      .one()
                  : 0;
            });
    if (format > SCRIPTS.size()) {
      throw Failures.unusable(
          "Schema %s is in format %s, but this release knows formats only up to %s. Upgrade Canonid."
              .formatted(database.schema().name(), format, SCRIPTS.size()));
    }
    return format;
  }
}
