package dev.canonid.jdbc.internal.work;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Packs a feature's values into one column, each as a length and its bytes. A reader passes over
 * fields that it does not know and finds missing ones null, so a later release may add some.
 */
public final class PackedFields {
  private static final int ABSENT = -1;

  private final ByteBuffer packed;

  private PackedFields(byte[] packed) {
    this.packed = ByteBuffer.wrap(packed);
  }

  /** Packs byte arrays as they are, and other values as their text. */
  public static byte[] pack(@Nullable Object... values) {
    byte[][] fields = new byte[values.length][];
    int size = 0;
    for (int i = 0; i < values.length; i++) {
      fields[i] =
          values[i] instanceof byte[] raw
              ? raw
              : Objects.toString(values[i], "").getBytes(StandardCharsets.UTF_8);
      size += Integer.BYTES + fields[i].length;
    }
    ByteBuffer packed = ByteBuffer.allocate(size);
    for (int i = 0; i < values.length; i++) {
      packed.putInt(values[i] == null ? ABSENT : fields[i].length).put(fields[i]);
    }
    return packed.array();
  }

  public static PackedFields of(byte[] packed) {
    return new PackedFields(packed);
  }

  public byte[] bytes() {
    return requireNonNull(bytesOrNull(), "stored field");
  }

  public byte @Nullable [] bytesOrNull() {
    int length = packed.hasRemaining() ? packed.getInt() : ABSENT;
    if (length == ABSENT) {
      return null;
    }
    byte[] bytes = new byte[length];
    packed.get(bytes);
    return bytes;
  }

  public String text() {
    return new String(bytes(), StandardCharsets.UTF_8);
  }

  public <T> @Nullable T orNull(Function<String, T> parse) {
    byte[] bytes = bytesOrNull();
    return bytes == null ? null : parse.apply(new String(bytes, StandardCharsets.UTF_8));
  }
}
