package dev.canonid.jdbc.internal.work;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A message's headers: bounded, sorted by name, and packed into one field of a payload. */
public final class Headers {
  public static final int MAX_COUNT = 64;
  public static final int MAX_BYTES = 16_384;
  public static final Headers NONE = new Headers(new TreeMap<>(), 0);

  private final SortedMap<String, String> values;
  private final int bytes;

  private Headers(SortedMap<String, String> values, int bytes) {
    this.values = values;
    this.bytes = bytes;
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
    return new Headers(next, total);
  }

  public Map<String, String> asMap() {
    return Collections.unmodifiableMap(values);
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
