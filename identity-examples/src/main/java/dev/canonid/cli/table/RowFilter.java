package dev.canonid.cli.table;

import dev.canonid.cli.output.Spreadsheet;
import java.util.List;

/** The conditions of {@code --where}, all of which a row must meet. */
final class RowFilter {
  private record Condition(int column, String value) {}

  private final List<Condition> conditions;
  private final boolean guarded;

  RowFilter(Header header, TableOptions options) {
    conditions =
        options.conditions().stream()
            .map(where -> new Condition(header.column(where.getKey()), where.getValue()))
            .toList();
    guarded = header.listsAliases();
  }

  boolean accepts(Row row) {
    for (Condition condition : conditions) {
      String cell = row.cell(condition.column());
      if (!condition.value().equals(guarded ? Spreadsheet.unguard(cell) : cell)) {
        return false;
      }
    }
    return true;
  }
}
