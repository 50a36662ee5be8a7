package dev.canonid.spi;

import static java.util.Comparator.comparing;

import dev.canonid.Alias;
import dev.canonid.AliasRole;
import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.SystemName;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One holding of an alias by an entity.
 *
 * @param id a UUIDv7, so tenures sort in the order in which they were attached
 * @param matchKey the external ID under its system's matching
 * @param holder the canonical ID through which it was attached
 * @param survivor the holder's survivor, kept here so that a look-up is one probe
 * @param demotedBy the stamp of the change that made it secondary
 */
public record TenureRow(
    UUID id,
    Alias alias,
    String matchKey,
    CanonicalId holder,
    CanonicalId survivor,
    AliasRole role,
    @Nullable UUID demotedBy,
    Instant start,
    @Nullable Instant end) {

  /** By system; then primary, secondary, retired; then oldest first. */
  static final Comparator<TenureRow> LISTING =
      comparing((TenureRow tenure) -> tenure.system().value())
          .thenComparing(TenureRow::role)
          .thenComparing(TenureRow::id);

  public AliasKey key() {
    return new AliasKey(alias.entityType(), system(), matchKey);
  }

  public SystemName system() {
    return alias.systemName();
  }

  public boolean isLive() {
    return role.isLive();
  }

  public boolean isPrimary() {
    return role == AliasRole.PRIMARY;
  }

  /** The mapping, as callers see it. */
  public EntityIdentity identity() {
    return new EntityIdentity(survivor, alias.entityType(), system(), alias.externalId());
  }

  static List<Alias> liveAliases(Collection<TenureRow> tenures) {
    return tenures.stream()
        .filter(TenureRow::isLive)
        .sorted(LISTING)
        .map(TenureRow::alias)
        .toList();
  }

  TenureRow movedTo(CanonicalId holder, CanonicalId survivor) {
    return new TenureRow(id, alias, matchKey, holder, survivor, role, demotedBy, start, end);
  }

  TenureRow withSurvivor(CanonicalId survivor) {
    return movedTo(holder, survivor);
  }

  TenureRow withMatchKey(String matchKey) {
    return new TenureRow(id, alias, matchKey, holder, survivor, role, demotedBy, start, end);
  }

  TenureRow withRole(AliasRole role) {
    return new TenureRow(id, alias, matchKey, holder, survivor, role, null, start, end);
  }

  TenureRow demoted(UUID stamp) {
    return new TenureRow(
        id, alias, matchKey, holder, survivor, AliasRole.SECONDARY, stamp, start, end);
  }

  // Another node's clock may be ahead of this one, and a tenure cannot end before it starts.
  TenureRow retired(Instant now) {
    return new TenureRow(
        id,
        alias,
        matchKey,
        holder,
        survivor,
        AliasRole.RETIRED,
        null,
        start,
        now.isBefore(start) ? start : now);
  }
}
