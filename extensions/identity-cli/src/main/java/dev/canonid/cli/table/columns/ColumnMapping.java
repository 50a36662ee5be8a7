package dev.canonid.cli.table.columns;

import dev.canonid.SystemName;
import dev.canonid.cli.output.Failure;
import dev.canonid.cli.output.Wording;
import dev.canonid.internal.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a row gives an ID: a {@code --map}, or a column that is named after its system. */
record ColumnMapping(IdTemplate system, IdTemplate id) {
  /** An equals sign within braces is part of a column's name. */
  private static final Pattern SIDES = Pattern.compile("(?s)((?:\\{[^{}]*}|[^=])*+)=(.*)");

  /** What a row may tell beside its IDs. Each is mapped as if it were a system. */
  static final Set<String> FIELDS = Set.of(Header.CANONICAL_ID, Header.CREATED_AT, Header.ENDED_AT);

  /** A row of an export names its system, as under {@code --map '{system_name}={external_id}'}. */
  static List<ColumnMapping> ofExport(Header header, TableOptions options) {
    if (!options.wanted().equals(options.key == null ? List.of() : List.of(Header.CANONICAL_ID))) {
      throw header.unreadable(
          "the table lists one alias a row, so --columns and --multi do not apply, and --key takes only canonical_id.");
    }
    List<ColumnMapping> mappings = new ArrayList<>(List.of(ofColumn(Header.CANONICAL_ID)));
    if (options.type == null || header.has(Header.ENTITY_TYPE)) {
      mappings.add(ofColumn(Header.ENTITY_TYPE));
    }
    mappings.add(parse("{system_name}={external_id}"));
    Stream.of(Header.CREATED_AT, Header.ENDED_AT)
        .filter(name -> header.has(name) && !options.ignored().contains(name))
        .forEach(name -> mappings.add(ofColumn(name)));
    return mappings;
  }

  static List<ColumnMapping> byName(Header header, TableOptions options) {
    List<String> wanted = options.wanted();
    Set<String> ignored = options.ignored();
    RowFilter filter = options.filter();
    List<ColumnMapping> mappings = new ArrayList<>();
    for (String name : header.names()) {
      boolean chosen =
          (options.columns.isEmpty() && !filter.choosesBy(name))
              || wanted.contains(name)
              || FIELDS.contains(name);
      if (chosen && !name.isEmpty() && !ignored.contains(name)) {
        int position = header.column(name);
        try {
          mappings.add(ofColumn(SystemName.of(name).value()));
        } catch (IllegalArgumentException e) {
          throw header.unreadable(
              "column %s: %s. Rename it or pick others with --columns; or if this line was misread, give --header-line or --delimiter."
                  .formatted(position + 1, e.getMessage()));
        }
      }
    }
    return mappings;
  }

  private static ColumnMapping ofColumn(String name) {
    return new ColumnMapping(IdTemplate.constant(name), IdTemplate.of(name));
  }

  static ColumnMapping parse(String option) {
    try {
      Matcher sides = SIDES.matcher(option);
      if (!sides.matches()) {
        throw new IllegalArgumentException("it takes SYSTEM=TEMPLATE, as in 'erp={doc}/{line}'");
      }
      IdTemplate system = IdTemplate.parse(Text.strip(sides.group(1)));
      IdTemplate id = IdTemplate.parse(Text.strip(sides.group(2)));
      if (id.columns().isEmpty()) {
        throw new IllegalArgumentException(
            "the template has no {column}, so it would give every row the same ID");
      }
      if (system.columns().isEmpty()) {
        system = IdTemplate.constant(SystemName.of(Header.name(system.fill(List.of()))).value());
      }
      return new ColumnMapping(system, id);
    } catch (IllegalArgumentException e) {
      throw Failure.badInput("--map %s: %s.".formatted(Wording.quote(option), e.getMessage()));
    }
  }

  /** Empty if each row names the system. */
  Optional<String> fixedSystem() {
    return system.columns().isEmpty() ? Optional.of(system.literals().get(0)) : Optional.empty();
  }

  Stream<String> columns() {
    return Stream.concat(system.columns().stream(), id.columns().stream());
  }
}
