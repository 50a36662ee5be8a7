package dev.canonid.internal.write;

import static dev.canonid.internal.engine.TenureRows.withMatchKey;
import static java.util.stream.Collectors.toSet;

import dev.canonid.RekeyResult;
import dev.canonid.Rules;
import dev.canonid.internal.engine.AliasResolver;
import dev.canonid.internal.engine.RestartException;
import dev.canonid.internal.engine.TablePager;
import dev.canonid.internal.engine.WriteDraft;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Batch;
import dev.canonid.spi.RowWriter;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * Recomputes match keys, while writers wait. One alias's new key may be another's old one, so an
 * alias whose new key is taken is set aside under a value that no ID can have, and placed in a
 * second pass. A key that is still taken then is a collision.
 */
final class Rekey {
  private static final String SET_ASIDE = "\u0001";
  private static final int MAX_LISTED = 1_000;

  private final RowWriter store;
  private final Rules rules;
  private final Set<Rules.Scope> scopes;
  private final List<RekeyResult.Collision> collisions = new ArrayList<>();
  private long aliases;
  private long collisionCount;
  private boolean anySetAside;

  Rekey(WriteDraft draft, Rules rules, Set<Rules.Scope> scopes) {
    this.store = draft.store();
    this.rules = rules;
    this.scopes = scopes;
  }

  RekeyResult run() {
    if (!scopes.isEmpty()) {
      rewrite(this::placeOrSetAside);
    }
    if (anySetAside) {
      rewrite(this::placeOrReport);
    }
    return new RekeyResult(aliases, collisionCount, collisions);
  }

  private void rewrite(UnaryOperator<List<TenureRow>> change) {
    TablePager.walk(
        TenureRow::id,
        last -> {
          List<TenureRow> page = store.tenuresAfter(last.orElse(null), TablePager.SIZE);
          List<TenureRow> inScope =
              page.stream()
                  .filter(
                      tenure ->
                          scopes.contains(
                              new Rules.Scope(tenure.alias().entityType(), tenure.system())))
                  .toList();
          if (!store.apply(Batch.ofTenures(change.apply(inScope), List.of()))) {
            throw new RestartException();
          }
          return page;
        });
  }

  private List<TenureRow> placeOrSetAside(List<TenureRow> tenures) {
    aliases += tenures.size();
    List<TenureRow> changed = new ArrayList<>();
    place(
        tenures,
        changed,
        (rival, tenure) -> {
          anySetAside = true;
          changed.add(withMatchKey(tenure, SET_ASIDE + tenure.id()));
        });
    return changed;
  }

  private List<TenureRow> placeOrReport(List<TenureRow> tenures) {
    List<TenureRow> changed = new ArrayList<>();
    place(
        tenures,
        changed,
        (rival, tenure) -> {
          if (++collisionCount <= MAX_LISTED) {
            collisions.add(new RekeyResult.Collision(rival.identity(), tenure.identity()));
          }
        });
    return changed;
  }

  /** Gives each tenure whose key changes to the list, or to {@code ifTaken} with its rival. */
  private void place(
      List<TenureRow> tenures, List<TenureRow> placed, BiConsumer<TenureRow, TenureRow> ifTaken) {
    List<TenureRow> rekeyed = new ArrayList<>();
    for (TenureRow tenure : tenures) {
      String key = newKey(tenure);
      if (!key.equals(tenure.matchKey())) {
        rekeyed.add(withMatchKey(tenure, key));
      }
    }
    Map<AliasKey, TenureRow> taken = new HashMap<>();
    store
        .liveTenuresWithKeys(rekeyed.stream().map(TenureRow::key).collect(toSet()))
        .forEach(tenure -> taken.put(tenure.key(), tenure));
    for (TenureRow tenure : rekeyed) {
      TenureRow rival = tenure.isLive() ? taken.putIfAbsent(tenure.key(), tenure) : null;
      if (rival == null) {
        placed.add(tenure);
      } else {
        ifTaken.accept(rival, tenure);
      }
    }
  }

  /**
   * Retiring is the cure for an ID that the new function rejects, so only a live one is refused.
   */
  private String newKey(TenureRow tenure) {
    if (tenure.isLive()) {
      return rules.matchKey(tenure.alias());
    }
    AliasKey key = AliasResolver.storedKeyOrNull(tenure.alias(), rules);
    return key == null ? tenure.alias().externalId().value() : key.key();
  }
}
