package dev.canonid.internal.sync;

import dev.canonid.SystemName;
import dev.canonid.internal.engine.Pages;
import dev.canonid.internal.sync.Finding.Kind;
import dev.canonid.internal.sync.Mention.Source;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.TenureRow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares the table with the map, ID by ID. One walk through the tenures and a sort cost less than
 * a look-up for each cell, and also find what vanished and what two rows claim.
 *
 * <p>Others write meanwhile, so a finding is only a reason to look again under the locks.
 */
final class Comparison {
  private final Terms terms;
  private final Spool<Dossier> filed;

  // What is known of the ID whose mentions are being read.
  private @Nullable Mention previous;
  private @Nullable Mention held;
  private @Nullable Mention claim;
  private @Nullable Mention spared;

  private Comparison(Terms terms, Spool<Dossier> filed) {
    this.terms = terms;
    this.filed = filed;
  }

  /**
   * Files a finding for each difference, and returns how many IDs are live in each system.
   *
   * @param mentions the table's, to which the map's are added
   */
  static Map<SystemName, Long> run(
      IdentityStore store,
      Terms terms,
      Set<SystemName> systems,
      Spool<Mention> mentions,
      Spool<Dossier> filed) {
    Map<SystemName, Long> live = new HashMap<>();
    Pages.walk(
        TenureRow::id,
        last -> {
          List<TenureRow> page =
              store.snapshot(rows -> rows.tenuresAfter(last.orElse(null), Pages.SIZE));
          for (TenureRow tenure : page) {
            if (tenure.isLive()
                && systems.contains(tenure.system())
                && tenure.alias().entityType().equals(terms.type())) {
              live.merge(tenure.system(), 1L, Long::sum);
              mentions.add(Mention.of(tenure));
            }
          }
          return page;
        });
    Comparison comparison = new Comparison(terms, filed);
    mentions.forEach(comparison::next);
    comparison.endOfId();
    return live;
  }

  private void next(Mention mention) {
    if (previous != null && !previous.isOfSameId(mention)) {
      endOfId();
    }
    previous = mention;
    switch (mention.source()) {
      case MAP -> held = mention;
      case KEY, CELL -> claimed(mention);
      case WITHHELD, PASSED_OVER -> spared = spared == null ? mention : spared;
    }
  }

  private void claimed(Mention mention) {
    boolean isFirst = claim == null;
    Mention first = claim == null ? mention : claim;
    claim = first;
    // A row goes by its key, whoever else claims that; and only a synced ID leaves its holder.
    if (!mention.owner().equals(first.owner())
        && mention.source() == Source.CELL
        && (held == null || terms.isSynced(mention.system()))) {
      file(new Finding(Kind.DISPUTED, mention, first));
    } else if (held == null || !held.owner().equals(mention.owner())) {
      file(Finding.of(Kind.MISSING, mention));
      if (held != null
          && isFirst
          && mention.source() == Source.CELL
          && terms.isSynced(mention.system())) {
        file(new Finding(Kind.MOVING, held, mention));
      }
    }
  }

  private void endOfId() {
    if (held != null && claim == null && terms.isSynced(held.system())) {
      if (spared == null) {
        file(Finding.of(Kind.VANISHED, held));
      } else if (spared.source() == Source.WITHHELD) {
        file(Finding.of(Kind.WITHHELD, held));
      }
    }
    held = null;
    claim = null;
    spared = null;
  }

  private void file(Finding finding) {
    filed.add(Dossier.of(finding));
  }
}
