package dev.canonid.jdbc.internal.dialect.h2;

import dev.canonid.jdbc.internal.dialect.Failures;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The settings without which an H2 file loses acknowledged commits when its process is killed. */
final class H2Durability {
  private static final Logger LOG = LoggerFactory.getLogger(H2Durability.class);

  private record Setting(String name, String value) {
    String inUrl() {
      return ";" + name + "=" + value;
    }
  }

  /** By default H2 acknowledges a commit up to half a second before it writes it. */
  private static final Setting WRITE_AT_ONCE = new Setting("WRITE_DELAY", "0");

  /** After a crash, H2 2.5 overlooks the last commits if they went into a gap in the file. */
  private static final Setting APPEND_ONLY = new Setting("REUSE_SPACE", "false");

  /** H2 would move chunks within the file as it closes. A map writes a new file instead. */
  private static final Setting NO_MOVES = new Setting("MAX_COMPACT_TIME", "0");

  private static final Pattern AUTO_SERVER =
      Pattern.compile("(?i);AUTO_SERVER=(TRUE|T|YES|Y|1)(;|$)");

  private H2Durability() {}

  /** Adds to the URL of a file each setting that it does not name itself, or refuses the URL. */
  static String secure(String url, Driver driver) {
    if (AUTO_SERVER.matcher(url).find()) {
      throw Failures.unusable(
          "AUTO_SERVER=TRUE is not supported: processes that open the file together fail, and their writes take no turns, so a crash can tear one. Keep the file to one process, or use PostgreSQL.");
    }
    StringBuilder secured = new StringBuilder(url);
    List<Setting> settings =
        new ArrayList<>(needed(driver.getMajorVersion(), driver.getMinorVersion()));
    settings.add(NO_MOVES);
    for (Setting setting : settings) {
      if (!url.toUpperCase(Locale.ROOT).contains(";" + setting.name() + "=")) {
        secured.append(setting.inUrl());
      }
    }
    return secured.toString();
  }

  /** Logs a warning for each setting that an open file lacks, and if nothing bounds its size. */
  static void warnOfMissing(Connection connection) throws SQLException {
    DatabaseMetaData h2 = connection.getMetaData();
    for (Setting setting : needed(h2.getDatabaseMajorVersion(), h2.getDatabaseMinorVersion())) {
      if (!setting.value().equalsIgnoreCase(valueOf(setting, connection))) {
        LOG.warn(
            "This H2 file can lose acknowledged commits in a crash. Add {} to its URL.",
            setting.inUrl());
      }
    }
    if (APPEND_ONLY.value().equalsIgnoreCase(valueOf(APPEND_ONLY, connection))) {
      LOG.warn(
          "This H2 file grows with every commit until it is closed. Use H2 2.4.240, without {} in the URL.",
          APPEND_ONLY.inUrl());
    }
  }

  private static List<Setting> needed(int major, int minor) {
    return major == 2 && minor < 5 ? List.of(WRITE_AT_ONCE) : List.of(WRITE_AT_ONCE, APPEND_ONLY);
  }

  private static String valueOf(Setting setting, Connection connection) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            "select max(setting_value) from information_schema.settings where setting_name = ?")) {
      query.setString(1, setting.name());
      try (ResultSet row = query.executeQuery()) {
        row.next();
        return String.valueOf(row.getString(1));
      }
    }
  }
}
