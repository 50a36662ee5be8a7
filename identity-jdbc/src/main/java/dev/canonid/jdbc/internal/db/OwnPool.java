package dev.canonid.jdbc.internal.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.canonid.jdbc.internal.dialect.Failures;
import dev.canonid.jdbc.internal.dialect.PoolGuard;
import dev.canonid.jdbc.internal.dialect.SqlWork;
import dev.canonid.jdbc.internal.dialect.h2.H2Connections;
import dev.canonid.jdbc.internal.dialect.h2.H2Durability;
import dev.canonid.jdbc.internal.dialect.h2.H2File;
import dev.canonid.jdbc.internal.dialect.h2.KeepAfterTimeout;
import dev.canonid.jdbc.internal.dialect.postgresql.SilenceWatch;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The connection pool of a map that was opened by URL. */
public final class OwnPool implements PoolGuard, AutoCloseable {
  private static final int CONNECTIONS = 10;
  private static final int WRITERS = 8;
  private static final Duration CONNECTION_TIMEOUT = Duration.ofSeconds(10);

  /** Time for the server to answer that a statement was cancelled. */
  private static final Duration CANCEL_MARGIN = Duration.ofSeconds(5);

  /** Ends long work whose own connection has died while the server lives. */
  private static final Duration LONGEST_ANSWER = Duration.ofHours(1);

  private static final Pattern PASSWORD =
      Pattern.compile("(?i);password=([^;]*)|(?<=[?&])password=([^&]*)&?");
  private static final Pattern USER_BEFORE_HOST = Pattern.compile("^[^?;]*//[^/?;]*@");
  private static final Pattern H2_UNNAMED = Pattern.compile("^jdbc:h2:mem:(?=;|$)");
  private static final Pattern H2_NOT_A_FILE = Pattern.compile("^jdbc:h2:(mem|tcp|ssl|zip):");

  private final HikariDataSource pool;
  private final boolean h2File;
  private final WriterPermits writers;
  private final @Nullable SilenceWatch silence;

  private OwnPool(
      HikariDataSource pool, boolean h2File, Duration lockTimeout, @Nullable SilenceWatch silence) {
    this.pool = pool;
    this.h2File = h2File;
    this.writers =
        new WriterPermits(WRITERS, Collections.max(List.of(lockTimeout, CONNECTION_TIMEOUT)));
    this.silence = silence;
  }

  /** A password in the URL moves to a property, so that no driver or pool can print it. */
  public static OwnPool open(
      String url, @Nullable String user, @Nullable String password, Duration lockTimeout) {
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
    if (h2File) {
      config.setJdbcUrl(H2Durability.secure(safeUrl, driver));
      config.setDataSource(new H2Connections(config.getJdbcUrl(), config.getPassword()));
    } else {
      // Without a name, each connection would get an empty database of its own.
      config.setJdbcUrl(H2_UNNAMED.matcher(safeUrl).replaceFirst("$0" + UUID.randomUUID()));
    }
    config.setConnectionTimeout(CONNECTION_TIMEOUT.toMillis());
    config.setMaximumPoolSize(CONNECTIONS);
    config.setMinimumIdle(1);
    if (h2) {
      // An embedded database ends with its last connection.
      config.setMaxLifetime(0);
      config.setExceptionOverrideClassName(KeepAfterTimeout.class.getName());
    }
    boolean postgres = url.startsWith("jdbc:postgresql:");
    if (postgres) {
      config.setDataSourceProperties(postgresLimits());
    }

    try {
      return new OwnPool(
          new HikariDataSource(config),
          h2File,
          lockTimeout,
          postgres ? silenceWatch(driver, config, lockTimeout) : null);
    } catch (HikariPool.PoolInitializationException e) {
      throw Failures.translate(e, false);
    }
  }

  public boolean isH2File() {
    return h2File;
  }

  public DataSource dataSource() {
    return pool;
  }

  @Override
  public <T> T admitWriter(Supplier<T> write) {
    return writers.admit(write);
  }

  @Override
  public <T> T watch(Connection pooled, SqlWork<T> work) throws SQLException {
    try {
      return silence == null ? work.apply(pooled) : silence.watch(pooled, work);
    } catch (SQLException | RuntimeException e) {
      if (Failures.spoilsConnection(e)) {
        pool.evictConnection(pooled);
      }
      throw e;
    }
  }

  @Override
  public void expectPromptAnswers(Connection connection, boolean prompt) {
    if (silence != null) {
      silence.expectPromptAnswers(connection, prompt);
    }
  }

  @Override
  public void close() {
    try (pool;
        silence) {
      if (h2File && !pool.isClosed()) {
        H2File.compactIfSparse(pool);
      }
    }
  }

  /** The driver keeps these to itself, so a pooler sees none. Those in the URL override them. */
  private static Properties postgresLimits() {
    Properties limits = new Properties();
    limits.setProperty("loginTimeout", String.valueOf(CONNECTION_TIMEOUT.toSeconds()));
    limits.setProperty("sslResponseTimeout", String.valueOf(CONNECTION_TIMEOUT.toMillis()));
    limits.setProperty("socketTimeout", String.valueOf(LONGEST_ANSWER.toSeconds()));
    limits.setProperty("tcpKeepAlive", "true");
    return limits;
  }

  private static SilenceWatch silenceWatch(
      Driver driver, HikariConfig config, Duration lockTimeout) {
    Properties login = postgresLimits();
    // The driver leaves a login that has timed out to a thread of its own, which this ends.
    login.setProperty("socketTimeout", login.getProperty("loginTimeout"));
    if (config.getUsername() != null) {
      login.setProperty("user", config.getUsername());
    }
    if (config.getPassword() != null) {
      login.setProperty("password", config.getPassword());
    }
    return new SilenceWatch(
        () -> driver.connect(config.getJdbcUrl(), login), lockTimeout.plus(CANCEL_MARGIN));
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
