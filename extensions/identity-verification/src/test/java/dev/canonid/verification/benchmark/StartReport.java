package dev.canonid.verification.benchmark;

import static java.util.stream.Collectors.joining;

import com.zaxxer.hikari.HikariDataSource;
import dev.canonid.jdbc.JdbcAdmin;
import dev.canonid.jdbc.JdbcIdentities;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares the start of a map with that of plain JDBC. */
final class StartReport {
  private static final int ROUNDS = Integer.getInteger("rounds", 9);
  private static final int MAPS_IN_MEMORY = 100;

  /** What a program that uses the map has on its class path, apart from its driver. */
  private static final String LIBRARIES =
      "identity-(core|jdbc|verification)|uuid-creator|re2j|jdbi3|geantyref|HikariCP|flyway|slf4j-(api|simple)|overlay";

  private StartReport() {}

  static void run(Path folder) throws IOException, InterruptedException, SQLException {
    for (boolean kit : new boolean[] {false, true}) {
      String libraries = kit ? LIBRARIES + "|identity-kit" : LIBRARIES;
      String suffix = kit ? ", with the kit" : "";
      try (EmbeddedPostgres server = Databases.startPostgres()) {
        String url = filled(Databases.url(server));
        compare("PostgreSQL" + suffix, libraries + "|postgresql-\\d", () -> url, () -> url, true);
      }
      Supplier<String> newFile = () -> "jdbc:h2:" + folder.resolve(UUID.randomUUID().toString());
      String h2 = libraries + "|h2-\\d";
      String map = filled(newFile.get());
      String table = newFile.get();
      fillTable(table);
      compare("an H2 file" + suffix, h2, () -> table, () -> map, true);
      compare("a new H2 file" + suffix, h2, newFile, newFile, false);
    }
    compareInMemory();
  }

  private static String filled(String url) throws SQLException {
    try (JdbcIdentities map = JdbcIdentities.open(url)) {
      OrderData.load(map, 0, 1_000);
    }
    if (Databases.isPostgres(url)) {
      fillTable(url);
    }
    return url;
  }

  private static void fillTable(String url) throws SQLException {
    try (HikariDataSource pool = Databases.pool(url)) {
      HandWrittenSql table = new HandWrittenSql(pool);
      table.createTables();
      table.load(0, 1_000);
    }
  }

  private static void compare(
      String what, String libraries, Supplier<String> table, Supplier<String> map, boolean exists)
      throws IOException, InterruptedException {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(Pattern.compile(libraries).asPredicate())
            .collect(joining(File.pathSeparator));
    PairedRates starts = new PairedRates();
    for (int round = 0; round < ROUNDS; round++) {
      starts.add(
          startsASecond(classPath, FirstAnswer.ByJdbc.class, table.get(), exists),
          startsASecond(classPath, FirstAnswer.ByMap.class, map.get(), exists));
    }
    starts.printTimes(what + ", first answer");
  }

  /** The time runs from the launch of a new JVM until it prints its answer. */
  private static double startsASecond(String classPath, Class<?> main, String url, boolean exists)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process child =
        new ProcessBuilder(
                ChildJvm.JAVA,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                classPath,
                main.getName(),
                url,
                String.valueOf(exists))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      String answer = child.inputReader().readLine();
      double rate = 1e9 / (System.nanoTime() - start);
      if (!String.valueOf(exists).equals(answer)) {
        throw new IllegalStateException(main.getSimpleName() + " answered " + answer);
      }
      return rate;
    } finally {
      child.destroy();
      child.waitFor();
    }
  }

  /** Compares opening a fresh map in memory, with the kit, and running just its script. */
  private static void compareInMemory() throws SQLException {
    String script = JdbcAdmin.ddl(JdbcAdmin.Product.H2, "canonid", 0);
    PairedRates opens = new PairedRates();
    for (int round = -MAPS_IN_MEMORY; round < MAPS_IN_MEMORY; round++) {
      long start = System.nanoTime();
      try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:");
          Statement ddl = connection.createStatement()) {
        ddl.execute(script);
      }
      long between = System.nanoTime();
      JdbcIdentities.open("jdbc:h2:mem:").close();
      if (round >= 0) {
        opens.add(1e9 / (between - start), 1e9 / (System.nanoTime() - between));
      }
    }
    opens.printTimes("a fresh map in memory, against its DDL");
  }
}
