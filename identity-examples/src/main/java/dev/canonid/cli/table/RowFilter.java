package dev.canonid.cli.table;

import dev.canonid.cli.output.Spreadsheet;
import java.util.List;

/** The conditions of {@code --where}, all of which a row must meet. */
final class RowFilter {
  private record Condition(int column, String value) {}

  private final List<Condition> conditions;
  private final boolean guarded;

  RowFilter(Header header, TableOptions options, boolean guarded) {
    conditions =
        options.conditions().stream()
            .map(where -> new Condition(header.column(where.getKey()), where.getValue()))
            .toList();
    this.guarded = guarded;
  }

  boolean accepts(Row row) {
    for (Condition condition : conditions) {
      Candidate.Part cell = row.part(condition.column());
      String meant = guarded ? Spreadsheet.unguard(cell.text()) : cell.unwrapped().text();
      if (!condition.value().equals(meant)) {
        return false;
      }
    }
    return true;
  }
}
