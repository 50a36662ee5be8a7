package dev.canonid.verification.benchmark;

import static dev.canonid.jdbc.MapTables.cells;
import static dev.canonid.jdbc.MapTables.execute;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.servers.Server;
import dev.canonid.jdbc.servers.Server.Flavor;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import javax.sql.DataSource;

/** The databases under test, with durable commits. */
final class Databases {
  private Databases() {}

  static EmbeddedPostgres startPostgres() throws IOException {
    return EmbeddedPostgres.builder()
        .setServerConfig("listen_addresses", "127.0.0.1")
        .setServerConfig("fsync", "on")
        .setServerConfig("synchronous_commit", "on")
        .setServerConfig("shared_buffers", "4GB")
        .setServerConfig("max_wal_size", "8GB")
        .setLocaleConfig("encoding", "UTF8")
        .setLocaleConfig("locale", "C")
        .start();
  }

  /** Returns the server's URL, once it is sure that its commits reach the disk. */
  static String url(EmbeddedPostgres server) {
    String url = "jdbc:postgresql://127.0.0.1:" + server.getPort() + "/postgres?user=postgres";
    if (number(
            server.getPostgresDatabase(),
            "select count(*) from pg_settings where name in ('fsync', 'synchronous_commit') and setting = 'on'")
        != 2) {
      throw new IllegalStateException("commits are not durable");
    }
    return url;
  }

  /** Only the caches are larger than by default, as PostgreSQL's are. */
  static Server start(Flavor flavor) {
    return Server.durable(
        flavor,
        "--innodb-buffer-pool-size=4G",
        flavor == Flavor.MYSQL ? "--innodb-redo-log-capacity=2G" : "--innodb-log-file-size=2G");
  }

  /**
   * Returns the URL of a new database, once it is sure that its commits reach the disk. MySQL's
   * driver gets the options that the map's own pool has, without which a batch goes row by row.
   */
  static String url(Flavor flavor, Server server) {
    try (HikariDataSource admin = pool(flavor.url(server.port(), ""))) {
      if (number(admin, "select @@innodb_flush_log_at_trx_commit") != 1) {
        throw new IllegalStateException("commits are not durable");
      }
      execute(
          admin,
          "create database shop character set utf8mb4 collate "
              + (flavor == Flavor.MYSQL ? "utf8mb4_0900_bin" : "utf8mb4_nopad_bin"));
    }
    return flavor.url(server.port(), "shop")
        + (flavor == Flavor.MYSQL ? "&rewriteBatchedStatements=true&allowMultiQueries=true" : "");
  }

  /** Beside an H2 file, another that keeps its commits when the process is killed. */
  static String baselineUrl(String url) {
    return isH2(url) ? url.replaceFirst("(;|$)", "-baseline;WRITE_DELAY=0$1") : url;
  }

  static JdbcIdentities.Builder map(String url, DataSource baselinePool) {
    return isH2(url) ? JdbcIdentities.builder(url) : JdbcIdentities.builder(baselinePool);
  }

  static boolean isPostgres(String url) {
    return url.startsWith("jdbc:postgresql:");
  }

  static boolean isInnoDb(String url) {
    return !isPostgres(url) && !isH2(url);
  }

  private static boolean isH2(String url) {
    return url.startsWith("jdbc:h2:");
  }

  static HikariDataSource pool(String url) {
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(url);
    config.setMaximumPoolSize(10);
    return new HikariDataSource(config);
  }

  static long number(DataSource pool, String sql) {
    return Long.parseLong(cells(pool, sql).get(0));
  }

  /**
   * Does now what autovacuum would otherwise do in the middle of a measurement. Like it, this
   * leaves unused tables alone: one that is known to be empty is scanned until it is analysed
   * again.
   */
  static void settle(DataSource postgres) {
    String used =
        "select oid::regclass from pg_class where relkind = 'r' and not relisshared and pg_relation_size(oid) > 1e6";
    cells(postgres, used).forEach(table -> execute(postgres, "vacuum analyze " + table));
    execute(postgres, "checkpoint");
  }

  /**
   * Uses and frees 1.5 GB of shared buffers. A server that has run for a while has used them all,
   * and on a virtual machine the first use of a page can cost more than the work.
   */
  static void touchFreeBuffers(DataSource postgres) {
    execute(postgres, "create unlogged table filler (one_a_page char(800)) with (fillfactor = 10)");
    execute(postgres, "insert into filler select '' from generate_series(1, 190000)");
    execute(postgres, "drop table filler");
  }

  /** InnoDB's figures are those of the last analysis. */
  static long innoDbBytes(DataSource pool, String schema) {
    String tables =
        " from information_schema.tables where table_type = 'BASE TABLE' and table_schema = '%s'"
            .formatted(schema);
    for (String table : cells(pool, "select table_name" + tables)) {
      execute(pool, "analyze table " + schema + "." + table);
    }
    return number(pool, "select sum(data_length + index_length)" + tables);
  }

  static long postgresBytes(DataSource pool, String schema) {
    return number(
        pool,
        "select sum(pg_total_relation_size(oid)) from pg_class where relkind = 'r' and relnamespace = '"
            + schema
            + "'::regnamespace");
  }
}
