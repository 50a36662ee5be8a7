package dev.canonid;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;

/** What one system calls one entity: billing's order {@code B-7791}. */
public record Alias(EntityType entityType, SystemName systemName, ExternalId externalId)
    implements Serializable {
  public Alias {
    requireNonNull(entityType, "entityType");
    requireNonNull(systemName, "systemName");
    requireNonNull(externalId, "externalId");
  }

  /**
   * Makes an alias from text.
   *
   * @throws IllegalArgumentException if a part is blank, too long or holds a control character
   */
  public static Alias of(String entityType, String systemName, String externalId) {
    return new Alias(
        EntityType.of(entityType), SystemName.of(systemName), ExternalId.of(externalId));
  }

  /** Returns text for people, such as {@code order billing:B-7791}. */
  @Override
  public String toString() {
    return entityType + " " + systemName + ":" + externalId;
  }
}
