package dev.canonid.cli.table;

import java.io.Closeable;
import java.util.stream.Stream;

/** One reading of a table's rows that are not blank. */
interface Rows extends Closeable {
  int MAX_COLUMNS = 1_000;

  /** Streams the rows, once. What cannot be read ends the stream with a {@code Failure}. */
  Stream<Row> stream();
}
