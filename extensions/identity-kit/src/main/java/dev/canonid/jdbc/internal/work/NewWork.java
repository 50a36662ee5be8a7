package dev.canonid.jdbc.internal.work;

import dev.canonid.CanonicalId;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A row to insert.
 *
 * @param id the {@linkplain #digest(String, String) digest} of the kind and the key
 * @param payload null for a mere receipt, which is done from the start and keeps no key
 * @param ordered whether it must wait for earlier rows of its kind and entity
 * @param unlessSuppressed whether it is left out if its entity is suppressed
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record NewWork(
    UUID id,
    String kind,
    String key,
    @Nullable CanonicalId entity,
    byte @Nullable [] payload,
    boolean ordered,
    @Nullable Duration timeLimit,
    @Nullable UUID reference,
    boolean unlessSuppressed) {

  public static NewWork of(String kind, String key, @Nullable CanonicalId entity, byte[] payload) {
    return new NewWork(digest(kind, key), kind, key, entity, payload, false, null, null, false);
  }

  public static NewWork receipt(
      String kind, String key, @Nullable CanonicalId entity, boolean unlessSuppressed) {
    return new NewWork(
        digest(kind, key), kind, key, entity, null, false, null, null, unlessSuppressed);
  }

  public NewWork inOrder() {
    return new NewWork(
        id, kind, key, entity, payload, entity != null, timeLimit, reference, unlessSuppressed);
  }

  public NewWork within(@Nullable Duration limit) {
    return new NewWork(id, kind, key, entity, payload, ordered, limit, reference, unlessSuppressed);
  }

  public NewWork referring(UUID to) {
    return new NewWork(id, kind, key, entity, payload, ordered, timeLimit, to, unlessSuppressed);
  }

  /** The row's ID stands for its key, so a receipt need not keep that. */
  @Nullable String storedKey() {
    return payload == null ? null : key;
  }

  @Nullable Long timeLimitMillis() {
    return timeLimit == null ? null : timeLimit.toMillis();
  }

  /**
   * Returns the first 128 bits of a SHA-256 of both, which stands for the key without holding it.
   */
  public static UUID digest(String kind, String key) {
    return digest(PackedFields.pack(kind, key));
  }

  public static UUID digest(byte[] bytes) {
    try {
      ByteBuffer hash = ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(bytes));
      return new UUID(hash.getLong(), hash.getLong());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }
}
