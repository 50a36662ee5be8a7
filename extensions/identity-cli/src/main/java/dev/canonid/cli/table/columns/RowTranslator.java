package dev.canonid.cli.table.columns;

import static java.util.Objects.requireNonNull;

import dev.canonid.EntityType;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import dev.canonid.SystemName;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Wording;
import dev.canonid.cli.table.columns.RowTranslator.LeftOut;
import dev.canonid.cli.table.source.Cell;
import dev.canonid.cli.table.source.CellKind;
import dev.canonid.cli.table.source.TableRow;
import dev.canonid.internal.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a file's rows into the loader's, by its {@link ColumnMapping}s. */
public final class RowTranslator {
  /** A row that the loader never gets to see. */
  public static final class LeftOut extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String column;
    private final String value;

    public LeftOut(String column, String value, String reason) {
      super(reason, null, false, false);
      this.column = column;
      this.value = Wording.shorten(value);
    }

    public LoadProblem at(long line) {
      return new LoadProblem(line, column, value, String.valueOf(getMessage()), true, List.of());
    }
  }

  /** The loader holds a batch of cells and quotes the bad ones, so huge ones must stop here. */
  private static final int MAX_VALUE_LENGTH = 1_000;

  public static final int MAX_IDS_IN_ROW = 10_000;

  private final boolean isExport;
  private final boolean isKeyed;
  private final @Nullable EntityType givenType;
  private final Map<String, Integer> columns = new LinkedHashMap<>();
  private final List<ColumnMapping> systems = new ArrayList<>();
  private final Map<String, IdTemplate> fields = new HashMap<>();
  private final Map<String, Pattern> separators = new HashMap<>();

  public RowTranslator(Header header, TableOptions options) {
    options.ignored().stream().filter(name -> !header.has(name)).forEach(header::column);
    isExport = header.listsAliases() && !options.maps();
    isKeyed = options.key().isPresent();
    givenType = options.type;
    if (givenType == null && !isExport) {
      throw Failure.badInput(
          "Say what the rows are, as in --type customer. Only a file with the columns %s needs no type."
              .formatted(String.join(", ", Header.VIEW)));
    }
    options.multi.forEach(
        (column, text) ->
            separators.put(Header.name(column), Pattern.compile(text, Pattern.LITERAL)));
    for (ColumnMapping mapping :
        isExport ? ColumnMapping.ofExport(header, options) : options.mappings(header)) {
      mapping.columns().forEach(name -> columns.put(name, header.column(name)));
      add(mapping);
    }
    if (systems.isEmpty()) {
      throw header.unreadable("no column holds a system's IDs.");
    }
    options
        .key()
        .filter(key -> key.equals(Header.CANONICAL_ID) ? !fields.containsKey(key) : !mayGive(key))
        .ifPresent(key -> refuseUnread(key, options));
    separators.keySet().stream()
        .filter(name -> systems.stream().noneMatch(each -> each.id().columns().contains(name)))
        .forEach(name -> refuseUnread(name, options));
  }

  private void add(ColumnMapping mapping) {
    Optional<String> field =
        mapping.fixedSystem().filter(name -> isExport || ColumnMapping.FIELDS.contains(name));
    if (field.isPresent()) {
      if (fields.put(field.get(), mapping.id()) != null) {
        throw Failure.badInput("--map gives " + field.get() + " twice, but a row has one.");
      }
    } else if (splitColumns(mapping.system()) > 0 || splitColumns(mapping.id()) > 1) {
      throw Failure.badInput("A --map may have one --multi column, and only after its '='.");
    } else {
      systems.add(mapping);
    }
  }

  private static void refuseUnread(String name, TableOptions options) {
    throw Failure.badInput(
        (options.maps()
                ? "--key takes a system that a --map gives, and --multi a column that one reads. %s is none."
                : "--key and --multi take a system's column that is imported, and %s is none.")
            .formatted(Wording.quote(name)));
  }

  private long splitColumns(IdTemplate template) {
    return template.columns().stream().filter(separators::containsKey).count();
  }

  /** Whether this is an export, whose rows and IDs are the map's own. */
  public boolean isExport() {
    return isExport;
  }

  /** The positions of the columns that are read, by name, in the file's order. */
  public Map<String, Integer> columns() {
    return columns;
  }

  /** Whether a row could have an ID in the system of this name, in lower case. */
  public boolean mayGive(String system) {
    return systems.stream().anyMatch(each -> each.fixedSystem().map(system::equals).orElse(true));
  }

  /** Refuses the file if a whole column is for a system that the type does not list. */
  public void requireSystems(Rules rules) {
    systems.stream()
        .flatMap(each -> each.fixedSystem().stream())
        .forEach(system -> rules.requireSystem(requireNonNull(givenType), SystemName.of(system)));
  }

  /** Whether the file may give an entity several IDs in this system. */
  public boolean isMultiValued(SystemName system) {
    int fixed = 0;
    int named = 0;
    for (ColumnMapping mapping : systems) {
      if (mapping.fixedSystem().isEmpty()) {
        named += 1 + (int) splitColumns(mapping.id());
      } else if (mapping.fixedSystem().get().equals(system.value())) {
        fixed += 1 + (int) splitColumns(mapping.id());
      }
    }
    return isExport || (fixed > 0 ? fixed : named) > 1;
  }

  /** The type of the row's entity, unchecked. */
  public String type(TableRow row) {
    String type = field(row, Header.ENTITY_TYPE);
    return type.isEmpty() && givenType != null ? givenType.value() : type;
  }

  private boolean isOfAnotherType(TableRow row) {
    return isExport && givenType != null && !type(row).equalsIgnoreCase(givenType.value());
  }

  /** The IDs that the row seems to give, even if it cannot be read. */
  public List<CandidateId> ids(TableRow row) {
    List<CandidateId> ids = new ArrayList<>();
    for (ColumnMapping mapping : systems) {
      List<Cell> parts = parts(row, mapping.id());
      if (!hasBlank(parts) && !isOfAnotherType(row)) {
        mapping
            .fixedSystem()
            .or(() -> namedSystem(row, mapping.system()))
            .ifPresent(system -> split(new CandidateId(system, mapping.id(), parts), ids));
      }
    }
    return ids;
  }

  /**
   * Translates all but the row's IDs for the loader.
   *
   * @throws LeftOut if that cannot be done
   */
  public LoadRow frame(TableRow row) {
    if (isExport) {
      checkAlias(row);
    }
    String end = field(row, Header.ENDED_AT);
    return LoadRow.of(row.line(), bounded(Header.ENTITY_TYPE, type(row)))
        .withCanonicalId(bounded(Header.CANONICAL_ID, field(row, Header.CANONICAL_ID)))
        .withCreatedAt(bounded(Header.CREATED_AT, field(row, Header.CREATED_AT)))
        .withEndedAt(Header.isPlaceholder(end) ? "" : bounded(Header.ENDED_AT, end));
  }

  private void checkAlias(TableRow row) {
    if (!isKeyed && cell(row, Header.EXTERNAL_ID).text().isEmpty()) {
      throw new LeftOut(Header.EXTERNAL_ID, "", "The row has no ID.");
    }
    if (isOfAnotherType(row)) {
      throw new LeftOut(
          Header.ENTITY_TYPE, type(row), "The row is not of --type " + givenType + ".");
    }
    String system = cell(row, Header.SYSTEM_NAME).text();
    try {
      SystemName.of(system);
    } catch (IllegalArgumentException e) {
      throw new LeftOut(Header.SYSTEM_NAME, system, String.valueOf(e.getMessage()));
    }
  }

  /** The row's {@code canonical_id}, {@code created_at} or {@code ended_at}, or a blank. */
  public String field(TableRow row, String name) {
    IdTemplate template = fields.get(name);
    List<Cell> parts = template == null ? List.of() : parts(row, template);
    return template == null || hasBlank(parts) ? "" : template.fill(parts);
  }

  /** Returns the file's name for the column that the loader blames. */
  public String columnOf(String blamed) {
    return isExport && !columns.containsKey(blamed) ? Header.EXTERNAL_ID : blamed;
  }

  public static String bounded(String column, String value) {
    if (value.length() > MAX_VALUE_LENGTH) {
      String length = Wording.count(value.length(), "character");
      throw new LeftOut(column, value, "The value has " + length + "; the limit for an ID is 255.");
    }
    return value;
  }

  /**
   * An error value names {@link CandidateId#UNKNOWN_SYSTEM}: the ID is some system's all the same.
   */
  private Optional<String> namedSystem(TableRow row, IdTemplate template) {
    List<Cell> parts = parts(row, template).stream().map(Cell::unwrapped).toList();
    if (!isExport
        && parts.stream()
            .map(Cell::text)
            .anyMatch(text -> text.isEmpty() || Header.isPlaceholder(text))) {
      return Optional.empty();
    }
    boolean unknown =
        template.isAmbiguous(parts)
            || parts.stream()
                .map(Cell::kind)
                .anyMatch(
                    Set.of(CellKind.JUNK, CellKind.ODD_CHARACTER, CellKind.UNCALCULATED)::contains);
    return Optional.of(
        unknown ? CandidateId.UNKNOWN_SYSTEM : template.fill(parts).toLowerCase(Locale.ROOT));
  }

  private void split(CandidateId whole, List<CandidateId> ids) {
    for (int i = 0; i < whole.parts().size(); i++) {
      Pattern separator = separators.get(whole.template().columns().get(i));
      Cell cell = whole.parts().get(i);
      if (separator != null
          && cell.kind() != CellKind.JUNK
          && separator.matcher(cell.text()).find()) {
        for (String value : separator.split(cell.unwrapped().text(), MAX_IDS_IN_ROW + 1)) {
          List<Cell> parts = new ArrayList<>(whole.parts());
          parts.set(i, Cell.of(Text.strip(value)));
          if (!hasBlank(parts)) {
            ids.add(new CandidateId(whole.system(), whole.template(), parts));
          }
        }
        return;
      }
    }
    ids.add(whole);
  }

  private List<Cell> parts(TableRow row, IdTemplate template) {
    // Most templates are one cell, and this runs twice for each cell of a file.
    List<String> names = template.columns();
    return names.size() == 1
        ? List.of(cell(row, names.get(0)))
        : names.stream().map(name -> cell(row, name)).toList();
  }

  private Cell cell(TableRow row, String name) {
    int column = requireNonNull(columns.get(name));
    if (!isExport) {
      return row.typedCell(column);
    }
    return name.equals(Header.EXTERNAL_ID)
        ? row.exportedId(column)
        : new Cell(row.unguarded(column), CellKind.PLAIN);
  }

  private static boolean hasBlank(List<Cell> parts) {
    return parts.stream().anyMatch(part -> part.text().isEmpty());
  }
}
