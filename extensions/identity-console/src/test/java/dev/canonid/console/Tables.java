package dev.canonid.console;

import dev.canonid.jdbc.MapTables;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.sql.DataSource;

/** All the tables of the default schema. */
public final class Tables {
  private static final String KEPT = "store_format|rule_set|feed_head|.*_key";

  private Tables() {}

  /** Much quicker than making a new map. */
  public static void empty(DataSource source) {
    names(source).stream()
        .filter(name -> !name.matches(KEPT))
        .forEach(name -> MapTables.execute(source, "delete from canonid." + name));
  }

  static Map<String, List<String>> contents(DataSource source) {
    Map<String, List<String>> cells = new TreeMap<>();
    names(source)
        .forEach(name -> cells.put(name, MapTables.cells(source, "select * from canonid." + name)));
    return cells;
  }

  private static List<String> names(DataSource source) {
    return MapTables.cells(
        source,
        """
        select lower(table_name) from information_schema.tables
        where lower(table_schema) = 'canonid' and table_type = 'BASE TABLE'
          and table_name <> 'canonid_history'
        """);
  }
}
