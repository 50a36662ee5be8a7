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
final class AliasPerRow extends RowTranslator {
  private static final Template ID = Template.of(Header.EXTERNAL_ID);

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
  public boolean mayGive(String system) {
    return true;
  }

  @Override
  String type(Row row) {
    String type = Spreadsheet.unguard(raw(row, Header.ENTITY_TYPE));
    return type.isEmpty() && onlyType != null ? onlyType.value() : type;
  }

  /**
   * An export's IDs are the map's own, however odd. Only a number shows that a spreadsheet has had
   * the file since, because the export guards one that looks rounded with an apostrophe.
   */
  @Override
  List<Candidate> ids(Row row) {
    if (onlyType != null && !type(row).equalsIgnoreCase(onlyType.value())) {
      return List.of();
    }
    Candidate.Part cell = part(row, Header.EXTERNAL_ID);
    boolean touched =
        cell.shape() == Shape.ROUNDED || row.shapes().containsKey(columns.get(Header.EXTERNAL_ID));
    Candidate.Part id =
        touched ? cell : new Candidate.Part(Spreadsheet.unguard(cell.text()), Shape.PLAIN);
    String system = Spreadsheet.unguard(raw(row, Header.SYSTEM_NAME)).toLowerCase(Locale.ROOT);
    return id.text().isEmpty() ? List.of() : List.of(new Candidate(system, ID, List.of(id)));
  }

  @Override
  LoadRow frame(Row row) {
    String system = text(row, Header.SYSTEM_NAME);
    if (text(row, Header.EXTERNAL_ID).isEmpty()) {
      throw new LeftOut(Header.EXTERNAL_ID, "", "The row has no ID.");
    }
    LoadRow frame =
        LoadRow.of(row.line(), checkedType(row))
            .withCanonicalId(cell(row, Header.CANONICAL_ID))
            .withCreatedAt(cell(row, Header.CREATED_AT));
    refuseIfNoName(system);
    return frame;
  }

  @Override
  public String columnOf(LoadProblem problem) {
    return columns.containsKey(problem.column()) ? problem.column() : Header.EXTERNAL_ID;
  }

  private String checkedType(Row row) {
    String type = text(row, Header.ENTITY_TYPE);
    if (onlyType == null) {
      return type;
    }
    if (!type.isEmpty() && !type.toLowerCase(Locale.ROOT).equals(onlyType.value())) {
      throw new LeftOut(Header.ENTITY_TYPE, type, "The row is not of --type " + onlyType + ".");
    }
    return onlyType.value();
  }

  private static void refuseIfNoName(String system) {
    try {
      SystemName.of(system);
    } catch (IllegalArgumentException e) {
      throw new LeftOut(Header.SYSTEM_NAME, system, String.valueOf(e.getMessage()));
    }
  }

  private String text(Row row, String column) {
    return Spreadsheet.unguard(cell(row, column));
  }
}
