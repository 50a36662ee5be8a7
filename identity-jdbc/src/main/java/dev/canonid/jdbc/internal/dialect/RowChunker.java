package dev.canonid.jdbc.internal.dialect;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Decides where a run of rows is cut, so that each part fits in one statement on every database. It
 * counts both rows and bytes. A row that is too large to share a chunk gets one of its own.
 */
public final class RowChunker {
  /**
   * The least {@code max_allowed_packet} that the map accepts is 16 MiB. This leaves room for the
   * SQL.
   */
  public static final int MAX_BYTES = 15 << 20;

  /** A character may be escaped in JSON, as six, and a driver may send each byte as two digits. */
  private static final int BYTES_PER_CHARACTER = 12;

  /** Enough for a UUID, a time or a number, and for the punctuation round any value. */
  private static final int BYTES_PER_VALUE = 80;

  private final int maxRows;
  private int rows;
  private long bytes;

  public RowChunker(int maxRows) {
    this.maxRows = maxRows;
  }

  /** Returns the most bytes that any driver needs to send the value. */
  public static long mostBytes(@Nullable Object value) {
    if (value instanceof String text) {
      return BYTES_PER_VALUE + (long) BYTES_PER_CHARACTER * text.length();
    }
    return BYTES_PER_VALUE + (value instanceof byte[] binary ? 2L * binary.length : 0);
  }

  /** Cuts a list of small values into lists of at most so many. */
  public static <T> List<List<T>> split(List<T> values, int size) {
    return IntStream.iterate(0, from -> from < values.size(), from -> from + size)
        .mapToObj(from -> values.subList(from, Math.min(from + size, values.size())))
        .toList();
  }

  /** Cuts rows into lists that each fit in one statement, by their number and by their size. */
  public static <R> List<List<R>> chunks(
      Collection<R> rows,
      int maxRows,
      Function<? super R, List<? extends @Nullable Object>> values) {
    RowChunker chunker = new RowChunker(maxRows);
    List<List<R>> chunks = new ArrayList<>();
    for (R row : rows) {
      if (chunker.cutsBefore(values.apply(row)) || chunks.isEmpty()) {
        chunks.add(new ArrayList<>());
      }
      chunks.get(chunks.size() - 1).add(row);
    }
    return chunks;
  }

  /** Counts the next row, and returns whether the rows before it must be sent without it. */
  public boolean cutsBefore(List<? extends @Nullable Object> row) {
    long size = 0;
    for (Object value : row) {
      size += mostBytes(value);
    }
    boolean isFull = rows == maxRows || (rows > 0 && bytes + size > MAX_BYTES);
    rows = isFull ? 1 : rows + 1;
    bytes = isFull ? size : bytes + size;
    return isFull;
  }
}
