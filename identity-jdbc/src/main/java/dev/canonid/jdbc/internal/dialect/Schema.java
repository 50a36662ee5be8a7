package dev.canonid.jdbc.internal.dialect;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The schema that holds the tables.
 *
 * @param name as the database stores it, so that SQL users can write it without quotes
 * @param quote what the database puts round a name
 */
public record Schema(String name, String quote) {
  /** The name of the schema unless the user gives another. */
  public static final String DEFAULT = "canonid";

  private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w{0,62}");

  public Schema {
    if (!PLAIN_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "schema name '"
              + name
              + "' must be up to 63 letters, digits and underscores, and not start with a digit");
    }
  }

  /** A schema in the quotes of standard SQL. */
  public Schema(String name) {
    this(name, "\"");
  }

  /** Returns the name in the letter case to which the database folds unquoted names. */
  public Schema foldedFor(DatabaseMetaData database) throws SQLException {
    return new Schema(
        database.storesUpperCaseIdentifiers()
            ? name.toUpperCase(Locale.ROOT)
            : name.toLowerCase(Locale.ROOT),
        database.getIdentifierQuoteString());
  }

  /** Replaces each {@code ${schema}} in the SQL. */
  public String render(String sql) {
    return sql.replace("${schema}", quoted());
  }

  public String quoted() {
    return quote + name + quote;
  }
}
