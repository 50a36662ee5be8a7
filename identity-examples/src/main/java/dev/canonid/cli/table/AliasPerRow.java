package dev.canonid.cli.table;

import dev.canonid.EntityType;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.SystemName;
import dev.canonid.cli.output.Spreadsheet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The four columns of the {@code entity_identity} view, which {@code export} writes too. */
final class AliasPerRow implements RowTranslator {
  private final @Nullable EntityType onlyType;
  private final Map<String, Integer> columns = new LinkedHashMap<>();

  AliasPerRow(Header header, TableOptions options) {
    if (!options.wanted().isEmpty()) {
      throw header.unreadable(
          "the file lists one alias a row, so --columns, --key and --multi do not apply.");
    }
    onlyType = options.type;
    for (String name : Header.VIEW) {
      if (!name.equals(Header.ENTITY_TYPE) || onlyType == null || header.has(name)) {
        columns.put(name, header.column(name));
      }
    }
    if (header.has(Header.CREATED_AT) && !options.ignored().contains(Header.CREATED_AT)) {
      columns.put(Header.CREATED_AT, header.column(Header.CREATED_AT));
    }
  }

  @Override
  public Map<String, Integer> columns() {
    return columns;
  }

  @Override
  public boolean isMultiValued(SystemName system) {
    return true;
  }

  @Override
  public List<LoadRow.Cell> cells(Row row) {
    String type = Spreadsheet.unguard(raw(row, Header.ENTITY_TYPE));
    boolean ofOtherType =
        onlyType != null && !type.isEmpty() && !type.equalsIgnoreCase(onlyType.value());
    String system = Spreadsheet.unguard(raw(row, Header.SYSTEM_NAME)).toLowerCase(Locale.ROOT);
    return ofOtherType
        ? List.of()
        : List.of(new LoadRow.Cell(system, raw(row, Header.EXTERNAL_ID)));
  }

  @Override
  public LoadRow read(Row row) {
    String system = text(row, Header.SYSTEM_NAME);
    String id = text(row, Header.EXTERNAL_ID);
    if (id.isEmpty()) {
      throw new LeftOut(Header.EXTERNAL_ID, id, "The row has no ID.");
    }
    LoadRow alias =
        LoadRow.of(row.line(), type(row))
            .withCanonicalId(cell(row, Header.CANONICAL_ID))
            .withCreatedAt(cell(row, Header.CREATED_AT))
            .with(checked(system).value(), id);
    // An ID that still has its apostrophe was text to any spreadsheet that it passed through.
    return id.equals(cell(row, Header.EXTERNAL_ID)) ? alias : alias.withVerbatimIds();
  }

  @Override
  public String columnOf(LoadProblem problem) {
    return columns.containsKey(problem.column()) ? problem.column() : Header.EXTERNAL_ID;
  }

  private String type(Row row) {
    String type = text(row, Header.ENTITY_TYPE);
    if (onlyType == null) {
      return type;
    }
    if (!type.isEmpty() && !type.toLowerCase(Locale.ROOT).equals(onlyType.value())) {
      throw new LeftOut(Header.ENTITY_TYPE, type, "The row is not of --type " + onlyType + ".");
    }
    return onlyType.value();
  }

  private static SystemName checked(String system) {
    try {
      return SystemName.of(system);
    } catch (IllegalArgumentException e) {
      throw new LeftOut(Header.SYSTEM_NAME, system, String.valueOf(e.getMessage()));
    }
  }

  private String text(Row row, String column) {
    return Spreadsheet.unguard(cell(row, column));
  }
}
