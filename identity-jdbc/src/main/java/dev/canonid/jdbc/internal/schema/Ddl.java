package dev.canonid.jdbc.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.Schema;
import dev.canonid.jdbc.internal.dialect.h2.H2Dialect;
import dev.canonid.jdbc.internal.dialect.postgresql.PostgresDialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes the SQL that an administrator runs in place of Flyway. It needs no connection. */
public final class Ddl {
  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");
  private static final Pattern ROLE = Pattern.compile("\\P{Cc}{1,63}");

  private final Dialect dialect;
  private final UnaryOperator<String> fold;
  private final Schema schema;

  private Ddl(Dialect dialect, UnaryOperator<String> fold, Schema schema) {
    this.dialect = dialect;
    this.fold = fold;
    this.schema = new Schema(fold.apply(schema.name()));
  }

  public static Ddl forH2(Schema schema) {
    return new Ddl(new H2Dialect(), name -> name.toUpperCase(Locale.ROOT), schema);
  }

  public static Ddl forPostgres(Schema schema) {
    return new Ddl(new PostgresDialect(), name -> name.toLowerCase(Locale.ROOT), schema);
  }

  /** Returns the scripts that a store in the given format lacks. */
  public String upgrade(int fromFormat) {
    return upgrade(fromFormat, Migrations.SCRIPTS.size());
  }

  public String upgrade(int fromFormat, int toFormat) {
    if (fromFormat < 0 || fromFormat > toFormat) {
      throw new IllegalArgumentException(
          "this release knows formats 0 to %s, not %s".formatted(toFormat, fromFormat));
    }
    List<String> parts = new ArrayList<>();
    if (fromFormat == 0) {
      parts.add("create schema if not exists ${schema};\n");
    }
    Migrations.SCRIPTS.subList(fromFormat, toFormat).forEach(name -> parts.add(script(name)));
    String sql = schema.render(String.join("\n", parts));
    return dialect instanceof PostgresDialect ? "begin;\n\n" + sql + "\ncommit;\n" : sql;
  }

  /** Returns the grants of {@link StoreTable}, and what else the database asks for. */
  public String grants(String role) {
    List<String> grants = new ArrayList<>();
    // H2 has no privileges for using a schema or a sequence.
    if (dialect instanceof PostgresDialect) {
      grants.add("usage on schema ${schema}");
      grants.add("usage on sequence ${schema}.journal_seq");
      grants.add("usage on sequence ${schema}.work_turn");
    }
    for (StoreTable table : StoreTable.values()) {
      grants.add(table.privileges() + " on ${schema}." + table.sqlName());
    }
    String grantee = quoted(role);
    return grants.stream()
        .map(grant -> "grant " + schema.render(grant) + " to " + grantee + ";\n")
        .collect(Collectors.joining());
  }

  private String quoted(String role) {
    if (!ROLE.matcher(role).matches()) {
      throw new IllegalArgumentException(
          "a role's name has 1 to 63 characters, and no control characters");
    }
    String stored = PLAIN_NAME.matcher(role).matches() ? fold.apply(role) : role;
    return '"' + stored.replace("\"", "\"\"") + '"';
  }

  private String script(String name) {
    String path = "/" + Migrations.FOLDER + dialect.name() + "/" + name;
    try (InputStream script = requireNonNull(Ddl.class.getResourceAsStream(path), path)) {
      return new String(script.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
