package dev.canonid.jdbc.internal.work;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The headers of a message or a call: immutable, bounded, sorted by name, and packed into one field
 * of a payload.
 */
public final class Headers extends AbstractMap<String, String> {
  public static final int MAX_COUNT = 64;
  public static final int MAX_BYTES = 16_384;
  public static final Headers NONE = new Headers(new TreeMap<>(), 0, Span.NONE);

  private final SortedMap<String, String> values;
  private final int bytes;
  private final Span span;

  private Headers(SortedMap<String, String> values, int bytes, Span span) {
    this.values = values;
    this.bytes = bytes;
    this.span = span;
  }

  /** Returns a message's headers, with their {@link #span}. */
  public static Headers of(HeaderHolder message) {
    return message.held;
  }

  /** Returns the argument itself, with its {@link #span}, if it is of this class. */
  public static Headers copyOf(Map<String, String> values) {
    if (values instanceof Headers same) {
      return same;
    }
    Headers headers = NONE;
    for (Map.Entry<String, String> header : values.entrySet()) {
      headers = headers.with(header.getKey(), header.getValue());
    }
    return headers;
  }

  /** Returns these headers with one more, which replaces any of the same name. */
  public Headers with(String name, String value) {
    InputLimits.key("header name", name);
    SortedMap<String, String> next = new TreeMap<>(values);
    String replaced = next.put(name, requireNonNull(value, "value"));
    int total = bytes + size(name, value) - (replaced == null ? 0 : size(name, replaced));
    if (next.size() > MAX_COUNT) {
      throw new IllegalArgumentException(
          "header %s is one too many; the limit is %s headers".formatted(name, MAX_COUNT));
    }
    if (total > MAX_BYTES) {
      throw new IllegalArgumentException(
          "with %s the headers have %s bytes; the limit is %s".formatted(name, total, MAX_BYTES));
    }
    return new Headers(next, total, span);
  }

  /**
   * Returns the span in which their message or call is being handled. It is never stored. Replies
   * take it along with the headers, and so each reply of a batch finds its own parent.
   */
  public Span span() {
    return span;
  }

  public Headers under(Span current) {
    return current == span ? this : new Headers(values, bytes, current);
  }

  @Override
  public Set<Map.Entry<String, String>> entrySet() {
    return Collections.unmodifiableMap(values).entrySet();
  }

  /** Returns null if there are none, which is how a row without the field reads. */
  public byte @Nullable [] pack() {
    return values.isEmpty()
        ? null
        : PackedFields.pack(
            values.entrySet().stream()
                .flatMap(header -> Stream.of(header.getKey(), header.getValue()))
                .toArray());
  }

  public static Headers unpack(byte @Nullable [] packed) {
    Headers headers = NONE;
    if (packed != null) {
      PackedFields fields = PackedFields.of(packed);
      for (String name; (name = fields.orNull(Function.identity())) != null; ) {
        headers = headers.with(name, fields.text());
      }
    }
    return headers;
  }

  private static int size(String name, String value) {
    return InputLimits.utf8("header name", name).length
        + InputLimits.utf8("header " + name, value).length;
  }
}
