package dev.canonid.internal.engine;

import static java.util.Comparator.comparing;

import dev.canonid.Alias;
import dev.canonid.AliasRole;
import dev.canonid.CanonicalId;
import dev.canonid.Tenure;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.TenureRow;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Changes and orders tenures. It is no part of {@link TenureRow}, since no store needs it. */
public final class TenureRows {
  /** By system; then primary, secondary, retired; then oldest first. */
  public static final Comparator<TenureRow> LISTING =
      comparing((TenureRow tenure) -> tenure.system().value())
          .thenComparing(TenureRow::role)
          .thenComparing(TenureRow::id);

  private TenureRows() {}

  public static Tenure asTenure(TenureRow row) {
    return new Tenure(row.alias(), row.role(), row.start(), Optional.ofNullable(row.end()));
  }

  public static List<Alias> liveAliases(Collection<TenureRow> rows) {
    return rows.stream().filter(TenureRow::isLive).sorted(LISTING).map(TenureRow::alias).toList();
  }

  /** What a journal entry says of the tenure. */
  public static JournalRow.Effect effectOf(TenureRow row) {
    return new JournalRow.Effect(row.id(), row.survivor(), row.role());
  }

  public static TenureRow movedTo(TenureRow row, CanonicalId holder, CanonicalId survivor) {
    return new TenureRow(
        row.id(),
        row.alias(),
        row.matchKey(),
        holder,
        survivor,
        row.role(),
        row.demotedBy(),
        row.start(),
        row.end());
  }

  public static TenureRow withSurvivor(TenureRow row, CanonicalId survivor) {
    return movedTo(row, row.holder(), survivor);
  }

  public static TenureRow withMatchKey(TenureRow row, String matchKey) {
    return new TenureRow(
        row.id(),
        row.alias(),
        matchKey,
        row.holder(),
        row.survivor(),
        row.role(),
        row.demotedBy(),
        row.start(),
        row.end());
  }

  public static TenureRow withStart(TenureRow row, Instant start) {
    return new TenureRow(
        row.id(),
        row.alias(),
        row.matchKey(),
        row.holder(),
        row.survivor(),
        row.role(),
        row.demotedBy(),
        start,
        row.end());
  }

  public static TenureRow withRole(TenureRow row, AliasRole role) {
    return withState(row, role, null, row.end());
  }

  public static TenureRow demoted(TenureRow row, UUID stamp) {
    return withState(row, AliasRole.SECONDARY, stamp, row.end());
  }

  /** Marks a retired tenure as one whose ID was moved, rather than given up and later reused. */
  public static TenureRow succeededBy(TenureRow retired, UUID successor) {
    return withState(retired, retired.role(), successor, retired.end());
  }

  /** The tenure to which this one's ID was moved, if it was. */
  public static Optional<UUID> successorOf(TenureRow row) {
    return row.isLive() ? Optional.empty() : Optional.ofNullable(row.demotedBy());
  }

  public static TenureRow retired(TenureRow row, Instant now) {
    // Another node's clock may be ahead of this one, and a tenure cannot end before it starts.
    Instant end = now.isBefore(row.start()) ? row.start() : now;
    return withState(row, AliasRole.RETIRED, null, end);
  }

  private static TenureRow withState(
      TenureRow row, AliasRole role, @Nullable UUID demotedBy, @Nullable Instant end) {
    return new TenureRow(
        row.id(),
        row.alias(),
        row.matchKey(),
        row.holder(),
        row.survivor(),
        role,
        demotedBy,
        row.start(),
        end);
  }
}
