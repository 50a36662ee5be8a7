package dev.canonid.internal.audit;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.EntityType;
import dev.canonid.internal.engine.EntityRows;
import dev.canonid.internal.engine.TablePager;
import dev.canonid.internal.engine.TenureRows;
import dev.canonid.internal.shortcuts.SnapshotShortcuts;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.TenureRow;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Streams live mappings in an order that a load turns back into the same primaries. */
public final class AliasExport {
  private static final Comparator<TenureRow> PRIMARIES_FIRST =
      comparing(TenureRow::role).thenComparing(TenureRows.LISTING);

  private AliasExport() {}

  public static void run(
      IdentityStore store, Predicate<EntityType> wanted, Consumer<? super EntityIdentity> sink) {
    store.snapshot(
        rows -> {
          if (rows instanceof SnapshotShortcuts shortcuts) {
            shortcuts.export(wanted, sink);
          } else {
            walkEntities(rows, wanted, sink);
          }
          return true;
        });
  }

  private static void walkEntities(
      RowReader rows, Predicate<EntityType> wanted, Consumer<? super EntityIdentity> sink) {
    TablePager.walk(
        EntityRow::id,
        last -> {
          List<EntityRow> page = rows.entitiesAfter(last.orElse(null), TablePager.SIZE);
          for (List<EntityRow> group :
              TablePager.survivorGroups(
                  page.stream().filter(row -> wanted.test(row.type())).toList())) {
            emit(rows, EntityRows.ids(group), sink);
          }
          return page;
        });
  }

  private static void emit(
      RowReader rows, List<CanonicalId> survivors, Consumer<? super EntityIdentity> sink) {
    Map<CanonicalId, List<TenureRow>> live =
        rows.liveTenuresOf(survivors).stream().collect(groupingBy(TenureRow::survivor));
    for (CanonicalId survivor : survivors) {
      live.getOrDefault(survivor, List.of()).stream()
          .sorted(PRIMARIES_FIRST)
          .map(TenureRow::identity)
          .forEachOrdered(sink);
    }
  }
}
