package dev.canonid.internal.sync;

import dev.canonid.CanonicalId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The entity that a row stands for.
 *
 * @param id its survivor when the row was read, or the new canonical ID that the row supplies
 * @param newKey the row's key, if the entity has no ID yet; else empty
 */
record Owner(@Nullable CanonicalId id, String newKey) {
  static Owner of(CanonicalId id) {
    return new Owner(id, "");
  }

  static Owner ofNewKey(String key) {
    return new Owner(null, key);
  }

  Optional<CanonicalId> entity() {
    return Optional.ofNullable(id);
  }

  void pack(Packed out) {
    if (id == null) {
      out.put(true).put(newKey);
    } else {
      out.put(false).put(id.value());
    }
  }

  static Owner unpack(Packed in) {
    return in.flag() ? ofNewKey(in.text()) : of(new CanonicalId(in.uuid()));
  }
}
