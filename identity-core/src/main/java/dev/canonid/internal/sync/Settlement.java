package dev.canonid.internal.sync;

import static dev.canonid.SyncChange.Kind.LEFT_ALONE;
import static dev.canonid.SyncChange.Kind.RETIRED;

import dev.canonid.LoadProblem;
import dev.canonid.SyncChange;
import dev.canonid.internal.engine.Draft;
import dev.canonid.internal.engine.DraftRows;
import dev.canonid.internal.load.ParsedRow;
import dev.canonid.internal.load.ParsedRow.Cell;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Brings one circle in line with its rows, by what the map says under the locks. First the IDs
 * leave, and then they arrive, so a swap or a longer cycle is no special case.
 */
final class Settlement {
  private final Draft draft;
  private final DraftRows rows;
  private final Terms terms;
  private final LockedBatch batch;
  private final List<Finding> findings;
  private final Outcome outcome = new Outcome();
  private final Claims claims;

  /** Those with a row that was suppressed since it was read. None of their IDs has vanished. */
  private final Set<Owner> spared = new HashSet<>();

  Settlement(Draft draft, Terms terms, LockedBatch batch, List<Finding> findings) {
    this.draft = draft;
    this.rows = draft.rows();
    this.claims = new Claims(rows);
    this.terms = terms;
    this.batch = batch;
    this.findings = findings;
  }

  /** If a cell of a synced system is left out, the whole circle stays as it is. */
  Outcome run(List<LockedBatch.Row> given) {
    draft.checkpoint();
    List<ParsedRow> admitted =
        given.stream().filter(this::admits).map(LockedBatch.Row::parsed).toList();
    admitted.forEach(claims::add);

    Departures departures = new Departures(draft, claims);
    departures.retire(leaving());
    RowAttachment attachment =
        new RowAttachment(draft, terms, batch, findings, claims, departures, outcome);
    admitted.forEach(attachment::run);
    departures.finish().forEach(tenure -> tell(RETIRED, tenure));

    if (outcome.isBlocked()) {
      draft.rollBack();
      outcome.changes.clear();
      outcome.entitiesCreated = 0;
    }
    return outcome;
  }

  private boolean admits(LockedBatch.Row given) {
    ParsedRow row = given.parsed();
    // The row was sound when it was read, so only a change of the rules leaves problems here.
    for (LoadProblem problem : row.problems()) {
      outcome.snags.add(
          new Problems.Snag(problem, problem.wholeRow() || terms.isSynced(problem.column())));
    }
    boolean erasedSince =
        row.canonicalId() == null
            && given
                .owner()
                .entity()
                .flatMap(rows::findEntity)
                .filter(EntityRow::erased)
                .isPresent();
    boolean suppressedSince =
        row.cells().stream()
            .anyMatch(cell -> rows.live(cell.key()).isEmpty() && draft.isSuppressed(cell.key()));
    if (suppressedSince) {
      outcome.rowsSuppressed++;
      spared.add(given.owner());
    }
    if (row.cells().isEmpty() || erasedSince || suppressedSince) {
      return false;
    }
    Cell key = row.cells().get(0);
    Optional<TenureRow> retiredSince = batch.lastTenure(key.key()).filter(terms::endedLater);
    if (retiredSince.isPresent()) {
      outcome.changes.add(
          new SyncChange(
              LEFT_ALONE, key.alias(), row.line(), retiredSince.get().survivor(), null, true));
      return false;
    }
    return true;
  }

  private List<TenureRow> leaving() {
    List<TenureRow> leaving = new ArrayList<>();
    for (Finding finding : findings) {
      Optional<TenureRow> found =
          finding.endsTenure() ? rows.live(finding.key(terms.type())) : Optional.empty();
      if (found.isPresent()) {
        TenureRow tenure = found.get();
        boolean isAsFound =
            tenure.id().equals(finding.subject().tenure())
                && tenure.survivor().equals(finding.holder())
                && !batch.isLate(tenure);
        boolean vanished = finding.kind() == Finding.Kind.VANISHED;
        if (isAsFound
            && (vanished
                ? !spared.contains(finding.subject().owner())
                : claims.isAnothers(tenure))) {
          leaving.add(tenure);
        } else if (vanished) {
          tell(LEFT_ALONE, tenure);
        }
      }
    }
    return leaving;
  }

  private void tell(SyncChange.Kind kind, TenureRow tenure) {
    outcome.changes.add(new SyncChange(kind, tenure.alias(), null, tenure.survivor(), null, false));
  }
}
