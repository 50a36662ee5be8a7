package dev.canonid.cli.table;

import dev.canonid.LoadRow;
import dev.canonid.SystemName;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cross-reference table: a row for each entity, a column for each system. */
final class EntityPerRow implements RowTranslator {
  static final int MAX_IDS_IN_ROW = 10_000;

  private static final Set<String> NOT_SYSTEMS = Set.of(Header.CANONICAL_ID, Header.CREATED_AT);

  private record SystemColumn(String name, int position, @Nullable Pattern separator) {}

  private final String type;
  private final Map<String, Integer> columns = new LinkedHashMap<>();
  private final List<SystemColumn> systems = new ArrayList<>();
  private final Map<String, String> separators;

  EntityPerRow(Header header, TableOptions options) {
    if (options.type == null) {
      throw Failure.badInput(
          "Say what the rows are, as in --type customer. Only a file with the columns %s needs no type."
              .formatted(String.join(", ", Header.VIEW)));
    }
    type = options.type.value();
    separators = options.separators();
    List<String> wanted = options.wanted();
    wanted.forEach(header::column);
    Set<String> ignored = options.ignored();
    // Every row that is read has the same value there, which as an ID would join them all.
    List<String> filtering = options.conditions().stream().map(Map.Entry::getKey).toList();
    for (String name : header.names()) {
      boolean chosen =
          (options.columns.isEmpty() && !filtering.contains(name))
              || wanted.contains(name)
              || NOT_SYSTEMS.contains(name);
      if (chosen && !name.isEmpty() && !ignored.contains(name)) {
        add(header, name);
      }
    }
    if (systems.isEmpty()) {
      throw header.unreadable("no column holds a system's IDs.");
    }
    for (String name :
        Stream.concat(options.key().stream(), separators.keySet().stream()).toList()) {
      if (!columns.containsKey(name) || NOT_SYSTEMS.contains(name)) {
        throw Failure.badInput(
            "--key and --multi take a system's column that is imported, and %s is none."
                .formatted(Words.quote(name)));
      }
    }
  }

  private void add(Header header, String name) {
    int position = header.column(name);
    columns.put(name, position);
    if (NOT_SYSTEMS.contains(name)) {
      return;
    }
    try {
      String separator = separators.get(name);
      systems.add(
          new SystemColumn(
              SystemName.of(name).value(),
              position,
              separator == null ? null : Pattern.compile(separator, Pattern.LITERAL)));
    } catch (IllegalArgumentException e) {
      throw header.unreadable(
          "column %s: %s. Rename it or pick others with --columns; or if this line was misread, give --header-line or --delimiter."
              .formatted(position + 1, e.getMessage()));
    }
  }

  @Override
  public Map<String, Integer> columns() {
    return columns;
  }

  @Override
  public boolean isMultiValued(SystemName system) {
    return separators.containsKey(system.value());
  }

  @Override
  public List<LoadRow.Cell> cells(Row row) {
    return systems.stream()
        .map(system -> new LoadRow.Cell(system.name(), row.cell(system.position())))
        .filter(cell -> !cell.value().isEmpty())
        .toList();
  }

  @Override
  public LoadRow read(Row row) {
    LoadRow entity =
        LoadRow.of(row.line(), type)
            .withCanonicalId(cell(row, Header.CANONICAL_ID))
            .withCreatedAt(cell(row, Header.CREATED_AT));
    for (SystemColumn system : systems) {
      String cell = row.cell(system.position());
      String[] ids =
          system.separator() == null
              ? new String[] {cell}
              : system.separator().split(cell, MAX_IDS_IN_ROW + 1);
      if (entity.cells().size() + ids.length > MAX_IDS_IN_ROW) {
        throw new LeftOut(
            system.name(),
            cell,
            "The row is over the limit of " + Words.count(MAX_IDS_IN_ROW, "ID") + ".");
      }
      for (String id : ids) {
        entity = entity.with(system.name(), RowTranslator.bounded(system.name(), id));
      }
    }
    return entity;
  }
}
