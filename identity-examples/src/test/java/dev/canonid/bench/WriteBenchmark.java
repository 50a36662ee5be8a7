package dev.canonid.bench;

import dev.canonid.Alias;
import dev.canonid.jdbc.numbers.DateStyle;
import dev.canonid.jdbc.numbers.Series;
import dev.canonid.jdbc.numbers.SeriesFormat;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneOffset;
import org.openjdk.jmh.annotations.Benchmark;

/** Writes of one row, each with its own commit. */
public class WriteBenchmark {
  private static final Series INVOICES =
      Series.of("invoice", SeriesFormat.of("D", DateStyle.YYMMDD, 20), ZoneOffset.UTC);

  @Benchmark
  public Object registerNew(Workbench bench) throws SQLException {
    return bench.ourTurn
        ? bench.identities.register(Alias.of(Orders.TYPE, "portal", bench.newId()))
        : bench.handWritten.insert("portal", bench.newId());
  }

  @Benchmark
  public Object gapFreeNumber(Workbench bench) throws SQLException {
    try (Connection connection = bench.pool.getConnection()) {
      connection.setAutoCommit(false);
      Object number =
          bench.ourTurn
              ? bench.numbers.on(connection).next(INVOICES)
              : HandWritten.nextNumber(connection, Databases.isPostgres(bench.url));
      connection.commit();
      return number;
    }
  }
}
