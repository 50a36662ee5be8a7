package dev.canonid.cli.table.source;

import java.io.IOException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One way to read rows: from text with a certain delimiter, a sheet, JSON or a query. */
public interface RowSource {
  /**
   * Streams the rows from that line on, blank ones too. The caller closes the stream. What cannot
   * be read ends it with a {@code Failure}.
   */
  Stream<TableRow> open(long firstLine) throws IOException;

  /** Counts the lines of text at the top that match, blank ones between them included. */
  default long countLeading(String regex) throws IOException {
    return 0;
  }

  /** Refuses the file if this cell shows that it was split wrongly. */
  default void check(TableRow row, int column) {}

  /** Whether the last row has no line end, so that the file may break off within it. */
  default boolean lacksLastLineEnd() throws IOException {
    return false;
  }

  /** Streams what a reader returns, until that is null. */
  static Stream<TableRow> streamOf(Supplier<@Nullable TableRow> next) {
    return Stream.generate(next).takeWhile(Objects::nonNull);
  }
}
