package dev.canonid.cli.table.columns;

import static java.util.Objects.requireNonNull;

import dev.canonid.EntityType;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.Rules;
import dev.canonid.SystemName;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Wording;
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

    public final transient LoadProblem problem;

    public LeftOut(TableRow row, String column, String value, String reason) {
      super(reason, null, false, false);
      problem =
          new LoadProblem(row.line(), column, Wording.shorten(value), reason, true, List.of());
    }
  }

  /** The loader holds a batch of cells and quotes the bad ones, so huge ones must stop here. */
  private static final int MAX_VALUE_LENGTH = 1_000;

  public static final int MAX_IDS_IN_ROW = 10_000;

  private static final Set<CellKind> ILLEGIBLE =
      Set.of(CellKind.JUNK, CellKind.ODD_CHARACTER, CellKind.UNCALCULATED);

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
    Map<Optional<String>, Long> most = new HashMap<>();
    systems.forEach(each -> most.merge(each.fixedSystem(), 1 + splitColumns(each.id()), Long::sum));
    // A system with no column of its own can only come from rows that name it.
    long named = most.getOrDefault(Optional.<String>empty(), 0L);
    return isExport || most.getOrDefault(Optional.of(system.value()), named) > 1;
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
      if (!parts.contains(Cell.BLANK) && !isOfAnotherType(row)) {
        Optional<String> system =
            mapping.fixedSystem().or(() -> namedSystem(row, mapping.system()));
        system.ifPresent(name -> split(new CandidateId(name, mapping.id(), parts), ids));
      }
    }
    return ids;
  }

  /**
   * Translates all but the row's IDs for the loader, and checks the number and size of those.
   *
   * @throws LeftOut if that cannot be done
   */
  public LoadRow frame(TableRow row, List<CandidateId> ids) {
    if (isExport) {
      checkAlias(row);
    }
    String end = field(row, Header.ENDED_AT);
    LoadRow frame =
        LoadRow.of(row.line(), bounded(row, Header.ENTITY_TYPE, type(row)))
            .withCanonicalId(bounded(row, Header.CANONICAL_ID, field(row, Header.CANONICAL_ID)))
            .withCreatedAt(bounded(row, Header.CREATED_AT, field(row, Header.CREATED_AT)))
            .withEndedAt(Header.isPlaceholder(end) ? "" : bounded(row, Header.ENDED_AT, end));
    if (ids.size() > MAX_IDS_IN_ROW) {
      CandidateId excess = ids.get(MAX_IDS_IN_ROW);
      String reason = "The row is over the limit of " + Wording.count(MAX_IDS_IN_ROW, "ID") + ".";
      throw new LeftOut(row, excess.system(), excess.text(), reason);
    }
    ids.forEach(id -> bounded(row, bounded(row, "system", id.system()), id.text()));
    return frame;
  }

  private void checkAlias(TableRow row) {
    if (!isKeyed && cell(row, Header.EXTERNAL_ID).text().isEmpty()) {
      throw new LeftOut(row, Header.EXTERNAL_ID, "", "The row has no ID.");
    }
    if (isOfAnotherType(row)) {
      throw new LeftOut(
          row, Header.ENTITY_TYPE, type(row), "The row is not of --type " + givenType + ".");
    }
    String system = cell(row, Header.SYSTEM_NAME).text();
    try {
      SystemName.of(system);
    } catch (IllegalArgumentException e) {
      throw new LeftOut(row, Header.SYSTEM_NAME, system, String.valueOf(e.getMessage()));
    }
  }

  /** The row's {@code canonical_id}, {@code created_at} or {@code ended_at}, or a blank. */
  public String field(TableRow row, String name) {
    IdTemplate template = fields.get(name);
    List<Cell> parts = template == null ? List.of() : parts(row, template);
    return template == null || parts.contains(Cell.BLANK) ? "" : template.fill(parts);
  }

  /** Returns the file's name for the column that the loader blames. */
  public String columnOf(String blamed) {
    return isExport && !columns.containsKey(blamed) ? Header.EXTERNAL_ID : blamed;
  }

  private static String bounded(TableRow row, String column, String value) {
    if (value.length() > MAX_VALUE_LENGTH) {
      String has = "The value has " + Wording.count(value.length(), "character");
      throw new LeftOut(row, column, value, has + "; the limit for an ID is 255.");
    }
    return value;
  }

  /**
   * An error value names {@link CandidateId#UNKNOWN_SYSTEM}: the ID is some system's all the same.
   */
  private Optional<String> namedSystem(TableRow row, IdTemplate template) {
    List<Cell> parts = parts(row, template);
    parts.replaceAll(Cell::unwrapped);
    boolean unknown = template.isAmbiguous(parts);
    for (Cell part : parts) {
      if (!isExport && (part.text().isEmpty() || Header.isPlaceholder(part.text()))) {
        return Optional.empty();
      }
      unknown |= ILLEGIBLE.contains(part.kind());
    }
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
          if (!parts.contains(Cell.BLANK)) {
            ids.add(new CandidateId(whole.system(), whole.template(), parts));
          }
        }
        return;
      }
    }
    ids.add(whole);
  }

  private List<Cell> parts(TableRow row, IdTemplate template) {
    List<Cell> parts = new ArrayList<>(template.columns().size());
    for (String name : template.columns()) {
      parts.add(cell(row, name));
    }
    return parts;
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
}
