package dev.canonid.spi;

import dev.canonid.Rules;
import java.util.UUID;

/**
 * The rules as a store keeps them.
 *
 * @param revision random rather than counted, so that one that was rolled back never comes again
 * @param properties from {@link Rules#toProperties}
 */
public record StoredRules(UUID revision, String properties) {
  /** What a new store holds. */
  public static final StoredRules INITIAL = new StoredRules(new UUID(0, 0), "");
}
