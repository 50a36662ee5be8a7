package dev.canonid.verification.benchmark;

import static dev.canonid.jdbc.MapTables.execute;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;

/** Writes the rows of {@link OrderData} straight into PostgreSQL, much faster than a load does. */
final class OrderRows {
  private static final String TIME = "2026-01-01 00:00:00+00";

  private OrderRows() {}

  /** The IDs rise with the orders, as those that the map issues do. */
  static UUID idOf(int order) {
    return new UUID(order + 1, order * 0x9E3779B97F4A7C15L);
  }

  static int orderOf(UUID id) {
    return (int) id.getMostSignificantBits() - 1;
  }

  static void copyInto(DataSource pool) throws SQLException, IOException {
    copyInto(pool, OrderData.COUNT);
  }

  /** Writes the first entities and their aliases, and no journal. */
  static void copyInto(DataSource pool, int orders) throws SQLException, IOException {
    int systems = OrderData.SYSTEMS.size();
    copy(
        pool,
        "entity (id, survivor_id, entity_type, created_at, erased, version, alias_count, member_count)",
        orders,
        order -> line(idOf(order), idOf(order), OrderData.TYPE, TIME, false, 1, systems, 1));
    copy(
        pool,
        "alias (id, holder_id, survivor_id, entity_type, system_name, match_key, external_id, is_primary, live, started_at)",
        systems * orders,
        row -> {
          UUID entity = idOf(row / systems);
          String system = OrderData.SYSTEMS.get(row % systems);
          String id = OrderData.externalId(system, row / systems);
          return line(idOf(row), entity, entity, OrderData.TYPE, system, id, id, true, true, TIME);
        });
  }

  /** Gives each alias an entry that has no position in the feed, as single writes leave them. */
  static void addUnstampedJournal(DataSource pool) {
    execute(
        pool,
        """
        insert into canonid.journal (entity_id, changed_at, kind, effects, actor)
        select survivor_id, started_at, 'ALIASED', 'I', 'benchmark' from canonid.alias;
        analyze canonid.journal""");
  }

  private static void copy(DataSource pool, String table, int rows, IntFunction<String> lineOf)
      throws SQLException, IOException {
    try (Connection connection = pool.getConnection();
        OutputStream copy =
            new PGCopyOutputStream(
                connection.unwrap(PGConnection.class), "copy canonid." + table + " from stdin")) {
      for (int row = 0; row < rows; row++) {
        copy.write(lineOf.apply(row).getBytes(UTF_8));
      }
    }
  }

  private static String line(Object... cells) {
    return Stream.of(cells).map(Object::toString).collect(joining("\t", "", "\n"));
  }
}
