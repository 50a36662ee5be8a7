package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.jdbc.internal.dialect.SqlErrors;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.regex.Pattern;

/** What an H2 file needs so that a crash loses no commit. */
final class H2Durability {
  private static final String ADMIN_REQUIRED = "90040";

  /** The versions whose storage engine {@link H2StorageEngine} knows. */
  private static final Pattern KNOWN_VERSION = Pattern.compile("2\\.[345]\\..*");

  private static final String USE_A_SAFE_VERSION =
      "Use H2 2.4.240, which in Spring Boot is the build property h2.version.";

  private static final String SETTINGS =
      """
      select h2version(),
        (select upper(max(setting_value)) = 'FALSE' from information_schema.settings
         where setting_name = 'REUSE_SPACE')
      """;

  private static final Pattern AUTO_SERVER =
      Pattern.compile("(?i);AUTO_SERVER=(TRUE|T|YES|Y|1)(;|$)");

  private H2Durability() {}

  /** Returns the URL with which the library's own pool opens a file, or refuses it. */
  static String secure(String url) {
    if (AUTO_SERVER.matcher(url).find()) {
      throw SqlErrors.unusable(
          "AUTO_SERVER=TRUE is not supported: processes that open the file together fail, and their writes take no turns, so a crash can tear one. Keep the file to one process, or use PostgreSQL.");
    }
    // H2 would move data within the file as it closes. A map has it write a new file instead.
    String closing = withDefault(url, "MAX_COMPACT_TIME", "0");
    // That new file is compressed. Unless all writes are, an open file is several times as large.
    return withDefault(closing, "COMPRESS", "TRUE");
  }

  private static String withDefault(String url, String setting, String value) {
    String prefix = ";" + setting + "=";
    return url.toUpperCase(Locale.ROOT).contains(prefix) ? url : url + prefix + value;
  }

  /**
   * Has H2 write each commit before it returns, the application's own too, and refuses a file for
   * which that is not enough. By default H2 writes a commit up to half a second later.
   */
  static void require(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      try (ResultSet row = statement.executeQuery(SETTINGS)) {
        row.next();
        requireSafe(row.getString(1), row.getBoolean(2));
      }
      statement.execute("set write_delay 0");
    } catch (SQLException e) {
      if (ADMIN_REQUIRED.equals(e.getSQLState())) {
        throw SqlErrors.unusable(
            "Only an administrator of an H2 file can sync a commit to disk. Connect as one, or have one run: alter user \"%s\" admin true"
                .formatted(connection.getMetaData().getUserName()));
      }
      throw e;
    }
  }

  /**
   * H2 2.5 writes a file header that names the commit before the last. After a crash it still finds
   * a commit at the end of the file, but overlooks those that went into a gap, synced or not.
   */
  static void requireSafe(String version, boolean onlyAppends) {
    if (!KNOWN_VERSION.matcher(version).matches()) {
      throw SqlErrors.unusable(
          "Canonid cannot keep a file of H2 %s safe. %s".formatted(version, USE_A_SAFE_VERSION));
    }
    if (version.startsWith("2.5.") && !onlyAppends) {
      throw SqlErrors.unusable(
          "After a crash, H2 %s loses commits that it wrote into reused space. %s Or add ;REUSE_SPACE=false to the URL, with which the file grows until it is closed."
              .formatted(version, USE_A_SAFE_VERSION));
    }
  }
}
