package dev.canonid.internal.verify;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.Findings;
import dev.canonid.Violation;
import dev.canonid.internal.engine.EngineContext;
import dev.canonid.internal.engine.TablePager;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Verifies or repairs the whole store in three passes, each of which relies on the one before:
 * canonical IDs, tenures, then each survivor with all that it has. A last pass looks for IDs that
 * only the journal still knows, and then the suppressions and the store's own rows are checked. A
 * page is judged on a snapshot of its own, so that others may write meanwhile and no transaction
 * lasts long.
 */
public final class Verification {
  private static final int MAX_LISTED = 1_000;

  private final EngineContext context;
  private final boolean repairs;
  private final Consumer<? super Violation> sink;
  private final List<Violation> listed = new ArrayList<>();
  private long found;
  private long repaired;

  public Verification(EngineContext context, boolean repairs, Consumer<? super Violation> sink) {
    this.context = context;
    this.repairs = repairs;
    this.sink = sink;
  }

  public Findings run() {
    long entities =
        pass(
            EntityRow::id,
            Verification::entityPage,
            RowReader::entities,
            SurvivorPointerChecks::ofEntities);
    long tenures =
        pass(
            TenureRow::id,
            (rows, last) -> rows.tenuresAfter(last.orElse(null), TablePager.SIZE),
            RowReader::tenures,
            (rows, page) ->
                SurvivorPointerChecks.ofTenures(
                    rows, page, context.rulesCache().of(rows.rules()).rules()));
    pass(EntityRow::id, Verification::entityPage, RowReader::entities, SurvivorChecks::ofPage);
    pass(
        Function.<CanonicalId>identity(),
        (rows, last) -> rows.lostIdsAfter(last.orElse(JournalRow.NO_ENTITY), TablePager.SIZE),
        (rows, lost) -> lost,
        (rows, page) -> page.stream().map(Verification::lost).toList());
    context
        .store()
        .suppressions()
        .ifPresent(stored -> new SuppressionChecks(context, stored).run(this::handle));
    context.store().verifyOwnRows(own -> handle(ofStore(own)));
    return new Findings(entities, tenures, found, repaired, listed);
  }

  private static RepairableViolation lost(CanonicalId id) {
    return new RepairableViolation(
        Violation.Invariant.RESOLVES,
        id + " was issued, but its row has been deleted.",
        List.of(id),
        List.of(),
        null);
  }

  private static RepairableViolation ofStore(Violation own) {
    List<CanonicalId> ids = own.entities();
    boolean missedAMerge = own.invariant() == Violation.Invariant.RESOLVES && ids.size() == 2;
    return new RepairableViolation(
        own.invariant(),
        own.description(),
        ids,
        own.tenures(),
        missedAMerge ? draft -> Repair.reviews(draft, ids.get(0), ids.get(1)) : null);
  }

  private static List<EntityRow> entityPage(RowReader rows, Optional<CanonicalId> last) {
    return rows.entitiesAfter(last.orElse(null), TablePager.SIZE);
  }

  private <K, R> long pass(
      Function<R, K> key,
      BiFunction<RowReader, Optional<K>, List<R>> read,
      BiFunction<RowReader, List<K>, List<R>> readAgain,
      BiFunction<RowReader, List<R>, List<RepairableViolation>> check) {
    return TablePager.walk(
        key,
        last -> {
          List<RepairableViolation> faults = new ArrayList<>();
          List<R> page =
              context
                  .store()
                  .snapshot(
                      rows -> {
                        List<R> next = read.apply(rows, last);
                        List<K> keys = next.stream().map(key).toList();
                        faults.addAll(
                            LastingViolations.among(
                                rows,
                                check.apply(rows, next),
                                () -> check.apply(rows, readAgain.apply(rows, keys))));
                        return next;
                      });
          faults.forEach(this::handle);
          return page;
        });
  }

  private void handle(RepairableViolation fault) {
    boolean cured = repairs && fault.cure() != null;
    if (cured) {
      context.execute(requireNonNull(fault.cure()));
      repaired++;
    }
    report(fault.toViolation(cured));
  }

  private void report(Violation violation) {
    if (++found <= MAX_LISTED) {
      listed.add(violation);
    }
    sink.accept(violation);
  }
}
