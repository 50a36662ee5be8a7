package dev.canonid.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.SQLExceptionOverride;
import com.zaxxer.hikari.pool.HikariPool;
import dev.canonid.jdbc.internal.Failures;
import dev.canonid.jdbc.internal.H2Durability;
import dev.canonid.jdbc.internal.H2Errors;
import java.net.URLDecoder;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The connection pool of a map that was opened by URL. */
final class OwnPool implements AutoCloseable {
  private static final Duration CONNECTION_TIMEOUT = Duration.ofSeconds(10);
  private static final Pattern PASSWORD =
      Pattern.compile("(?i);password=([^;]*)|(?<=[?&])password=([^&]*)&?");
  private static final Pattern USER_BEFORE_HOST = Pattern.compile("^[^?;]*//[^/?;]*@");
  private static final Pattern H2_NOT_A_FILE = Pattern.compile("^jdbc:h2:(mem|tcp|ssl|zip):");

  /**
   * H2 closes a database that it cannot write, and reports that with codes of its own. The pool
   * does not test connections that are busy, so it would hand out the dead ones for ever.
   */
  private static final class EvictClosedH2 implements SQLExceptionOverride {

    @java.lang.Override
    public SQLExceptionOverride.Override adjudicate(SQLException e) {
      return H2Errors.isClosed(e)
          ? SQLExceptionOverride.Override.MUST_EVICT
          : SQLExceptionOverride.Override.CONTINUE_EVICT;
    }
  }

  private final HikariDataSource pool;
  private final boolean h2File;

  private OwnPool(HikariDataSource pool, boolean h2File) {
    this.pool = pool;
    this.h2File = h2File;
  }

  /** A password in the URL moves to a property, so that no driver or pool can print it. */
  static OwnPool open(String url, @Nullable String user, @Nullable String password) {
    if (!url.startsWith("jdbc:")) {
      throw new IllegalArgumentException("a JDBC URL starts with jdbc:h2: or jdbc:postgresql:");
    }
    if (USER_BEFORE_HOST.matcher(url).find()) {
      throw new IllegalArgumentException(
          "a JDBC URL takes no user:password@ before its host; pass them as credentials, or as ?user=...&password=...");
    }
    HikariConfig config = new HikariConfig();
    config.setUsername(user);
    config.setPassword(password);
    Matcher inUrl = PASSWORD.matcher(url);
    if (inUrl.find()) {
      config.setPassword(inUrl.group(1) != null ? inUrl.group(1) : decode(inUrl.group(2)));
    }
    String safeUrl = inUrl.replaceAll("");
    boolean h2 = url.startsWith("jdbc:h2:");
    boolean h2File = h2 && !H2_NOT_A_FILE.matcher(url).find();
    Driver driver = driver(safeUrl);
    config.setJdbcUrl(h2File ? H2Durability.secure(safeUrl, driver) : safeUrl);
    config.setConnectionTimeout(CONNECTION_TIMEOUT.toMillis());
    config.setMinimumIdle(1);
    if (h2) {
      // An embedded database ends with its last connection.
      config.setMaxLifetime(0);
      config.setExceptionOverride(new EvictClosedH2());
    }

    try {
      return new OwnPool(new HikariDataSource(config), h2File);
    } catch (HikariPool.PoolInitializationException e) {
      throw Failures.translate(e, false);
    }
  }

  boolean isH2File() {
    return h2File;
  }

  DataSource dataSource() {
    return pool;
  }

  @Override
  public void close() {
    try (pool) {
      if (h2File && !pool.isClosed()) {
        H2File.compactIfSparse(pool);
      }
    }
  }

  private static String decode(String password) {
    try {
      return URLDecoder.decode(password, UTF_8);
    } catch (IllegalArgumentException quotesThePassword) {
      throw new IllegalArgumentException(
          "the password in the JDBC URL has a bare %; write it as %25");
    }
  }

  private static Driver driver(String url) {
    try {
      return DriverManager.getDriver(url);
    } catch (SQLException e) {
      String product = url.split(":", 3)[1];
      throw Failures.unusable(
          Set.of("h2", "postgresql").contains(product)
              ? "No JDBC driver takes this "
                  + product
                  + " URL. Check its form, and that the driver is on the class path."
              : product + " is not supported. Canonid runs on PostgreSQL and H2.");
    }
  }
}
