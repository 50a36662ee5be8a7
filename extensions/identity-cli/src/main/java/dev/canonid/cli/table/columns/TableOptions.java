package dev.canonid.cli.table.columns;

import static java.util.stream.Collectors.toSet;

import dev.canonid.EntityType;
import dev.canonid.cli.output.Failure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code import} that say how to read the table. */
public final class TableOptions extends LayoutOptions {
  @Option(
      names = "--type",
      paramLabel = "TYPE",
      description = "The type of the entities, such as order. An export needs none.")
  public @Nullable EntityType type;

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "COLUMN",
      description = "The columns that hold systems' IDs. Default: all.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--ignore",
      split = ",",
      paramLabel = "COLUMN",
      description = "Columns to pass over.")
  List<String> ignored = new ArrayList<>();

  @Option(
      names = "--map",
      paramLabel = "SYSTEM=TEMPLATE",
      description =
          "Build a system's IDs from cells, as in 'erp={doc}/{line}' or '{source}={value}'. Only what is mapped is read. May be repeated.")
  List<String> map = new ArrayList<>();

  @Option(
      names = "--key",
      paramLabel = "SYSTEM",
      description =
          "A row is the entity of its ID in this system. Other cells that clash are left out.")
  @Nullable String key;

  @Option(
      names = "--merge",
      description = "Merge the entities that a row points to. The oldest survives.")
  public boolean merge;

  @Option(
      names = "--multi",
      paramLabel = "COLUMN=SEP",
      description = "This column's cells hold several IDs, separated by SEP. May be repeated.")
  Map<String, String> multi = new LinkedHashMap<>();

  @Option(
      names = "--where",
      paramLabel = "COLUMN=VALUE",
      description =
          "Read only the rows with this value, or with COLUMN!=VALUE those without it. Repeat it for other values of a column, or for other columns.")
  List<String> where = new ArrayList<>();

  @Override
  void refuseContradictions() {
    super.refuseContradictions();
    if (!mappings().isEmpty() && !(columns.isEmpty() && ignored.isEmpty())) {
      throw Failure.badInput(
          "With --map only what is mapped is read, so --columns and --ignore do not apply.");
    }
    if (multi.containsValue("")) {
      throw Failure.badInput("--multi needs a separator, as in --multi 'merged=|'.");
    }
  }

  public boolean maps() {
    return !map.isEmpty();
  }

  /** Those of {@code --map}, or else one for each column that is read. */
  List<ColumnMapping> mappings(Header header) {
    wanted().forEach(header::column);
    return maps() ? mappings() : ColumnMapping.byName(header, this);
  }

  private List<ColumnMapping> mappings() {
    return map.stream().map(ColumnMapping::parse).toList();
  }

  @Override
  public boolean readsEveryColumn() {
    return columns.isEmpty() && !maps() && header == null;
  }

  public Optional<String> key() {
    return Optional.ofNullable(key).map(Header::name);
  }

  public RowFilter filter() {
    return new RowFilter(where);
  }

  Set<String> ignored() {
    return ignored.stream().map(Header::name).collect(toSet());
  }

  /** The columns that the options ask for. Under {@code --map}, the key is no column. */
  public List<String> wanted() {
    Stream<String> systems =
        maps() ? mappings().stream().flatMap(ColumnMapping::columns) : key().stream();
    return Stream.of(columns.stream(), systems, multi.keySet().stream())
        .flatMap(names -> names)
        .map(Header::name)
        .distinct()
        .toList();
  }
}
