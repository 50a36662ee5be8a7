package dev.canonid.internal.sync;

import static dev.canonid.SyncChange.Kind.ADDED;
import static dev.canonid.SyncChange.Kind.LEFT_ALONE;
import static dev.canonid.SyncChange.Kind.MOVED;
import static dev.canonid.SyncChange.Kind.RETURNED;
import static java.util.Objects.requireNonNullElseGet;

import dev.canonid.AliasConflictException;
import dev.canonid.CanonicalId;
import dev.canonid.Change;
import dev.canonid.ExternalId;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.RuleViolationException;
import dev.canonid.SyncChange;
import dev.canonid.SystemRules;
import dev.canonid.TypeMismatchException;
import dev.canonid.UnknownEntityException;
import dev.canonid.internal.engine.DraftRows;
import dev.canonid.internal.engine.WriteDraft;
import dev.canonid.internal.load.ParsedRow;
import dev.canonid.internal.load.ParsedRow.Cell;
import dev.canonid.internal.load.PrimaryReplacements;
import dev.canonid.internal.load.TenureHistory;
import dev.canonid.internal.sync.RequestedIds.Claim;
import dev.canonid.internal.write.AddAlias;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.TenureRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gives a group's entities the IDs of their rows, once those that leave are gone. */
final class GroupAdditions {
  private record Spot(long line, AliasKey id) {}

  private final WriteDraft draft;
  private final DraftRows rows;
  private final SyncRequest request;
  private final ChangesSinceExtract changes;
  private final TenureHistory history;
  private final PrimaryReplacements replacements;
  private final RequestedIds requested;
  private final GroupRetirements retirements;
  private final GroupResult result;

  /** For each cell that came too late, the line that gave its ID to another entity. */
  private final Map<Spot, Long> disputes = new HashMap<>();

  /** Tenures that the table speaks against. One that is still live was held back on purpose. */
  private final Set<UUID> heldBack = new HashSet<>();

  private final Set<CanonicalId> created = new HashSet<>();

  /** The IDs that the current row has attached. */
  private final Set<AliasKey> added = new HashSet<>();

  GroupAdditions(
      WriteDraft draft,
      SyncRequest request,
      ChangesSinceExtract changes,
      TenureHistory history,
      PrimaryReplacements replacements,
      List<IdDifference> differences,
      RequestedIds requested,
      GroupRetirements retirements,
      GroupResult result) {
    this.draft = draft;
    this.rows = draft.rows();
    this.request = request;
    this.changes = changes;
    this.history = history;
    this.replacements = replacements;
    this.requested = requested;
    this.retirements = retirements;
    this.result = result;
    for (IdDifference difference : differences) {
      if (difference.kind() == IdDifference.Kind.DISPUTED) {
        disputes.put(
            new Spot(difference.subject().line(), difference.key(request.type())),
            difference.other().line());
      } else {
        heldBack.add(difference.subject().tenure());
      }
    }
  }

  void run(ParsedRow row) {
    Cell key = row.key();
    Optional<CanonicalId> stored = requested.memberOf(row);
    CanonicalId member =
        stored.orElseGet(() -> requireNonNullElseGet(row.canonicalId(), CanonicalId::generate));
    try {
      if (stored.isEmpty()) {
        if (key != null) {
          draft.guard().mayAdd(key.alias());
        }
        AddAlias.create(draft, member, request.type(), row.start());
        created.add(member);
        result.entitiesCreated++;
      } else if (!agreesWithCanonicalId(row, member)) {
        return;
      }
    } catch (RuleViolationException | TypeMismatchException | UnknownEntityException e) {
      leaveOutRow(row, e.getMessage());
      return;
    }
    added.clear();
    List<Cell> backdated = history.backdate(row, member);
    backdated.stream()
        .filter(cell -> !cell.equals(key))
        .forEach(cell -> tell(ADDED, row, cell, Optional.empty(), shownEntity(member)));
    if (key != null) {
      attach(row, key, member);
    }
    if (key == null || rows.live(key.key()).isPresent()) {
      row.cellsBesideKey().forEach(cell -> attach(row, cell, member));
      for (Cell cell : history.addEnded(row, member, this::reportOverlap)) {
        added.add(cell.key());
        tell(ADDED, row, cell, Optional.empty(), shownEntity(member));
      }
    }
    if (stored.isEmpty()) {
      draft.record(Change.Kind.CREATED, member, null);
    } else if (!added.isEmpty() || !backdated.isEmpty()) {
      AddAlias.recordAdded(draft, member);
    }
    // A sync visits only entities whose IDs differ, so a new order of the same IDs must not count.
    for (List<Cell> ids : row.idLists()) {
      if (stored.isEmpty()) {
        replacements.created(ids, member);
      } else if (added.contains(ids.get(0).key())) {
        replacements.apply(ids, member);
      }
    }
  }

  private boolean agreesWithCanonicalId(ParsedRow row, CanonicalId member) {
    CanonicalId survivor = AddAlias.survivorOfType(draft, member, request.type()).id();
    if (!requested.disagreesWithCanonicalId(row)) {
      return true;
    }
    leaveOutRow(
        row,
        "This ID belongs to %s, not to the row's canonical ID %s."
            .formatted(survivor, row.canonicalId()));
    return false;
  }

  private void attach(ParsedRow row, Cell cell, CanonicalId member) {
    Long rivalLine = disputes.get(new Spot(row.line(), cell.key()));
    Optional<CanonicalId> holder = rows.live(cell.key()).map(TenureRow::survivor);
    Optional<CanonicalId> formerHolder = changes.formerHolder(cell.key());
    if (rivalLine != null) {
      leaveOutAsContested(
          row, cell, member, "Line %s gives this ID to another entity.".formatted(rivalLine));
    } else if (holder.isPresent()) {
      if (holder.get().equals(rows.entity(member).survivor())) {
        return;
      } else if (request.isSynced(cell.key().system()) || formerHolder.isPresent()) {
        tell(LEFT_ALONE, row, cell, holder, null);
      } else {
        leaveOutAsContested(
            row, cell, member, "This ID belongs to another entity, " + holder.get() + ".");
      }
    } else if (formerHolder.isPresent()) {
      tell(LEFT_ALONE, row, cell, formerHolder, null);
    } else {
      Optional<TenureRow> rival = rivalOf(row, cell, member);
      if (rival.isEmpty()) {
        add(row, cell, member);
      } else if (isNewerThanTable(rival.get())) {
        tell(LEFT_ALONE, row, cell, Optional.empty(), null);
      } else {
        leaveOutAsSecond(row, cell, rival.get().alias().externalId());
      }
    }
  }

  private void add(ParsedRow row, Cell cell, CanonicalId member) {
    Optional<TenureRow> left = retirements.of(cell.key());
    Optional<TenureRow> before = left.or(() -> history.lastEnded(cell.key()));
    boolean allowsSecond =
        request.isSynced(cell.key().system()) || request.load().isMultiValued(cell.key().system());
    List<LoadProblem> overlaps = new ArrayList<>();
    Instant start =
        left.map(TenureRow::end).orElseGet(() -> history.startOf(row, cell, member, overlaps::add));
    try {
      TenureRow tenure = AddAlias.add(draft, member, cell.alias(), cell.key(), start, allowsSecond);
      overlaps.forEach(this::reportOverlap);
      retirements.attached(tenure);
      added.add(cell.key());
      SyncChange.Kind kind = before.isEmpty() ? ADDED : left.isPresent() ? MOVED : RETURNED;
      tell(kind, row, cell, before.map(TenureRow::survivor), shownEntity(member));
    } catch (AliasConflictException e) {
      leaveOutAsSecond(row, cell, e.existing().externalId());
    } catch (RuleViolationException e) {
      leaveOut(row, cell, e.getMessage());
    }
  }

  /** A dry run names no entity that it would create. */
  private @Nullable CanonicalId shownEntity(CanonicalId member) {
    return request.load().isDryRun() && created.contains(member)
        ? null
        : rows.entity(member).survivor();
  }

  /** A fault in the past changes nobody's IDs of today, so it does not stop the sync. */
  private void reportOverlap(LoadProblem problem) {
    result.problems.add(new ProblemLog.Entry(problem, false));
  }

  /** The ID beside which a synced one would be a second. Each member of an entity may have one. */
  private Optional<TenureRow> rivalOf(ParsedRow row, Cell cell, CanonicalId member) {
    SystemRules rules = draft.guard().of(cell.alias());
    if (!request.isSynced(cell.key().system())
        || rules.isMultiValued()
        || request.load().isMultiValued(cell.key().system())) {
      return Optional.empty();
    }
    return rows.liveTenures(rows.entity(member).survivor()).stream()
        .filter(held -> held.system().equals(cell.key().system()))
        .filter(held -> rules.refusesMergeClash() || isMembersOwn(held, row, member))
        .findFirst();
  }

  /** An ID that a row of its entity has counts as that row's, whomever it was attached through. */
  private boolean isMembersOwn(TenureRow held, ParsedRow row, CanonicalId member) {
    Claim claim = requested.ofHolder(held).orElse(null);
    if (claim == null) {
      return held.holder().equals(member);
    }
    // After a split or a reload, one member may hold the keys and IDs of several rows.
    boolean replaces =
        retirements.hasFreed(new RequestedIds.Place(member, held.system()))
            && !Optional.ofNullable(claim.rowKey()).equals(RequestedIds.keyOf(row));
    return member.equals(claim.member()) && !replaces;
  }

  /** If not, it is the table's own, or was spared for the caller's filter. */
  private boolean isNewerThanTable(TenureRow rival) {
    return requested.ofHolder(rival).isEmpty()
        && (heldBack.contains(rival.id()) || !changes.mayEnd(rival.survivor(), rival.id()));
  }

  private void tell(
      SyncChange.Kind kind,
      ParsedRow row,
      Cell cell,
      Optional<CanonicalId> from,
      @Nullable CanonicalId to) {
    result.changes.add(
        new SyncChange(
            kind, cell.alias(), row.line(), from.orElse(null), to, cell.equals(row.key())));
  }

  private void leaveOutAsSecond(ParsedRow row, Cell cell, ExternalId first) {
    leaveOut(
        row,
        cell,
        "It would be a second ID in %s, beside '%s', and that system is not multi-valued."
            .formatted(cell.key().system(), first));
  }

  /** A contested ID of a synced system stops the sync, which then leaves nothing to decide. */
  private void leaveOutAsContested(ParsedRow row, Cell cell, CanonicalId member, String reason) {
    leaveOut(
        row,
        cell,
        reason,
        request.isSynced(cell.key().system())
            ? List.of()
            : List.of(new LoadProblem.Claim(member, cell.alias())));
  }

  private void leaveOut(ParsedRow row, Cell cell, @Nullable String reason) {
    leaveOut(row, cell, reason, List.of());
  }

  /** With its key, the whole row is left out. */
  private void leaveOut(
      ParsedRow row, Cell cell, @Nullable String reason, List<LoadProblem.Claim> contests) {
    if (cell.equals(row.key())) {
      report(row, cell.written(), reason, true, contests, row.cells());
    } else {
      report(row, cell.written(), reason, false, contests, List.of(cell));
    }
  }

  private void leaveOutRow(ParsedRow row, @Nullable String reason) {
    report(row, row.entityCell(), reason, true, List.of(), row.cells());
  }

  private void report(
      ParsedRow row,
      LoadRow.Cell blamed,
      @Nullable String reason,
      boolean wholeRow,
      List<LoadProblem.Claim> contests,
      List<Cell> lost) {
    LoadProblem problem =
        new LoadProblem(
            row.line(),
            blamed.system(),
            blamed.value(),
            String.valueOf(reason),
            wholeRow,
            contests);
    boolean blocks = lost.stream().anyMatch(cell -> request.isSynced(cell.key().system()));
    result.problems.add(new ProblemLog.Entry(problem, blocks));
  }
}
