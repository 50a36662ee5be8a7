package dev.canonid.jdbc.internal.cache;

import static dev.canonid.jdbc.internal.cache.PackedEntry.ID_SCOPE;
import static java.util.Comparator.comparing;

import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityType;
import dev.canonid.ExternalId;
import dev.canonid.SystemName;
import dev.canonid.jdbc.internal.cache.CacheSource.Entity;
import dev.canonid.jdbc.internal.cache.PackedEntities.Scope;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Lookups.Holder;
import dev.canonid.spi.Lookups.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Every live alias and redirect, in packed arrays. One thread writes, and any may read without a
 * lock.
 *
 * <p>An entity is never changed in place: it is appended anew, and its old text is overwritten.
 * Each answer comes from one such copy, so none mixes two states. A look-up that races the change
 * may return null, as for an unknown key, and the caller then asks the database.
 */
final class PackedMap {
  private volatile PackedIndex index;
  private volatile ShortAliasTable shortAliases;

  /** The size of the entities that have been removed since the pages were last packed. */
  private long wastedBytes;

  /**
   * Indexes entities that share no ID or alias. Their limit of bytes is the map's, but while it is
   * repacked there are two sets of arrays.
   *
   * @throws MapTooLargeException here or in {@link #put}, after which the map is of no more use
   */
  PackedMap(PackedEntities entities) {
    index = new PackedIndex(entities, 0);
    shortAliases = new ShortAliasTable(entities);
  }

  @Nullable Holder holder(AliasKey key) {
    UUID survivor = shortAliases.survivorOf(key);
    if (survivor != null) {
      return new Holder(new CanonicalId(survivor), key.key());
    }
    PackedEntry alias = index.find(key);
    return alias == null ? null : holderOf(alias, key);
  }

  @Nullable Translation translation(AliasKey from, SystemName to) {
    PackedIndex current = index;
    PackedEntry alias = current.find(from);
    if (alias == null) {
      return null;
    }
    Holder holder = holderOf(alias, from);
    PackedEntry target = primaryOf(current, alias, to);
    String spelling = target == null ? null : target.spelling();
    return holder == null || spelling == null
        ? null
        : new Translation(holder, ExternalId.of(spelling));
  }

  @Nullable CanonicalId survivor(CanonicalId id) {
    PackedEntry member = index.find(id.value());
    return member == null ? null : new CanonicalId(member.survivor());
  }

  @Nullable EntityIdentity primary(CanonicalId id, SystemName system) {
    PackedIndex current = index;
    PackedEntry member = current.find(id.value());
    PackedEntry primary = member == null ? null : primaryOf(current, member, system);
    return primary == null ? null : identityOf(current, primary);
  }

  /** Returns the live aliases of an entity that has any, by system and with each primary first. */
  @Nullable List<EntityIdentity> identities(CanonicalId id) {
    PackedIndex current = index;
    PackedEntry member = current.find(id.value());
    List<EntityIdentity> identities = new ArrayList<>();
    PackedEntry alias = member == null ? null : member.first().next();
    for (; alias != null && alias.scope() != ID_SCOPE; alias = alias.next()) {
      EntityIdentity identity = identityOf(current, alias);
      if (identity == null) {
        return null;
      }
      identities.add(identity);
    }
    identities.sort(comparing(identity -> identity.systemName().value()));
    return identities.isEmpty() ? null : List.copyOf(identities);
  }

  /** Adds an entity, in place of every entity that has one of its IDs or aliases. */
  void put(Entity entity) {
    int entries = 1 + entity.aliases().size() + entity.mergedIds().size();
    if (!index.hasRoomFor(entries)) {
      repack(entries);
    }
    long address = index.entities().append(entity);
    PackedEntry first = index.entities().entry(address);
    for (PackedEntry entry = first; entry != null; entry = entry.next()) {
      removeEntityOf(index.findLike(entry));
      index.add(address + entry.at() - first.at());
    }
    repackIfWasteful();
  }

  /** Removes the entity to which the ID resolves here, if there is one. */
  void remove(CanonicalId id) {
    removeEntityOf(index.find(id.value()));
    repackIfWasteful();
  }

  /** Overwrites all text, for a map that is given up. */
  void wipe() {
    shortAliases.wipe();
    wipe(index.entities());
  }

  /** How many canonical IDs and aliases it holds. */
  int size() {
    return index.size();
  }

  long bytes() {
    return index.entities().bytes();
  }

  private void removeEntityOf(@Nullable PackedEntry any) {
    for (PackedEntry entry = any == null ? null : any.first();
        entry != null;
        entry = entry.next()) {
      shortAliases.remove(entry);
      index.remove(entry);
      entry.wipe();
      wastedBytes += entry.end() - entry.at();
    }
  }

  private void repackIfWasteful() {
    if (wastedBytes > PackedEntities.MIN_PAGE_BYTES + bytes() / 5) {
      repack(0);
    }
  }

  /** Copies the live entities into new arrays. Readers use the old ones until that is done. */
  private void repack(int room) {
    PackedIndex old = index;
    PackedEntities packed = old.entities().emptyCopy();
    old.entities()
        .forEachEntry(
            address -> {
              PackedEntry entry = old.entities().entry(address);
              if (entry.at() == entry.entityStart() && entry.equals(old.findLike(entry))) {
                packed.copy(entry);
              }
            });
    index = new PackedIndex(packed, room);
    ShortAliasTable oldShortAliases = shortAliases;
    shortAliases = new ShortAliasTable(packed);
    wastedBytes = 0;
    oldShortAliases.wipe();
    wipe(old.entities());
  }

  private static void wipe(PackedEntities entities) {
    entities.forEachEntry(address -> entities.entry(address).wipe());
  }

  private static @Nullable Holder holderOf(PackedEntry alias, AliasKey key) {
    String spelling = alias.isSpelledAsItsKey() ? key.key() : alias.spelling();
    return spelling == null ? null : new Holder(new CanonicalId(alias.survivor()), spelling);
  }

  private static @Nullable PackedEntry primaryOf(
      PackedIndex index, PackedEntry any, SystemName system) {
    for (PackedEntry alias = any.first().next();
        alias != null && alias.isPrimary();
        alias = alias.next()) {
      if (index.entities().scopeOf(alias).system().equals(system.value())) {
        return alias;
      }
    }
    return null;
  }

  private static @Nullable EntityIdentity identityOf(PackedIndex index, PackedEntry alias) {
    Scope scope = index.entities().scopeOf(alias);
    String spelling = alias.spelling();
    return spelling == null
        ? null
        : new EntityIdentity(
            new CanonicalId(alias.survivor()),
            EntityType.of(scope.type()),
            SystemName.of(scope.system()),
            ExternalId.of(spelling));
  }
}
