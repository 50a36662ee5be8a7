package dev.canonid.contract;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.canonid.Alias;
import dev.canonid.AliasRole;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.EntityIdentity;
import dev.canonid.Identities;
import dev.canonid.MergeTree;
import dev.canonid.Stats;
import dev.canonid.Steward;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** A downstream system's copy of the map, kept from the feed alone. Not thread-safe. */
public final class FeedCopy {
  // docs:start follow-feed
  private final Map<CanonicalId, CanonicalId> survivors = new HashMap<>();
  private final Map<UUID, Change.AliasState> liveAliases = new HashMap<>();
  private long position;

  /** Applies the next page of the feed, and returns it. An empty page means "up to date". */
  public List<Change> poll(Steward steward) {
    List<Change> page = steward.changes(position, 500);
    for (Change change : page) {
      if (change.kind() == Change.Kind.ERASED) {
        survivors.keySet().removeAll(change.redirects().keySet());
      } else {
        survivors.putAll(change.redirects());
      }
      for (Change.AliasState state : change.aliases()) {
        if (state.role().isLive() && state.alias().isPresent()) {
          liveAliases.put(state.tenure(), state);
        } else {
          liveAliases.remove(state.tenure());
        }
      }
      position = change.position();
    }
    return page;
  }

  // docs:end

  /** Each canonical ID that resolves, with its survivor. */
  public Map<CanonicalId, CanonicalId> survivors() {
    return Map.copyOf(survivors);
  }

  /** Each live mapping, with its role. */
  public Map<EntityIdentity, AliasRole> mappings() {
    return liveAliases.values().stream()
        .collect(toMap(FeedCopy::identity, Change.AliasState::role));
  }

  /** Reads the feed to its end, and asserts that the copy then equals the map. */
  public void assertCatchesUpWith(Identities map) {
    boolean more = true;
    while (more) {
      more = !poll(map.steward()).isEmpty();
    }
    Map<CanonicalId, CanonicalId> storedIds = new HashMap<>();
    Map<EntityIdentity, AliasRole> stored = new HashMap<>();
    for (CanonicalId survivor : Set.copyOf(survivors.values())) {
      for (MergeTree.Member member : map.steward().tree(survivor).orElseThrow().members()) {
        storedIds.put(member.id(), map.resolve(member.id()).orElseThrow());
        member.tenures().stream()
            .filter(tenure -> tenure.role().isLive())
            .forEach(tenure -> stored.put(identity(survivor, tenure.alias()), tenure.role()));
      }
    }
    Stats stats = map.steward().stats();
    assertThat(survivors)
        .isEqualTo(storedIds)
        .hasSize((int) (stats.entities() + stats.mergedIds()));
    assertThat(mappings()).isEqualTo(stored).hasSize((int) stats.aliases());
  }

  private static EntityIdentity identity(Change.AliasState state) {
    return identity(state.holder(), state.alias().orElseThrow());
  }

  static EntityIdentity identity(CanonicalId id, Alias alias) {
    return new EntityIdentity(id, alias.entityType(), alias.systemName(), alias.externalId());
  }
}
