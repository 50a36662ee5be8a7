package dev.canonid.spi;

import dev.canonid.Alias;
import dev.canonid.EntityType;
import dev.canonid.Rules;
import dev.canonid.SystemName;

/** What an alias is matched by. A store compares {@code key} exactly, letter case included. */
public record AliasKey(EntityType type, SystemName system, String key) {
  /** Applies the matching of the alias's system. */
  public static AliasKey of(Alias alias, Rules rules) {
    return new AliasKey(alias.entityType(), alias.systemName(), rules.matchKey(alias));
  }
}
