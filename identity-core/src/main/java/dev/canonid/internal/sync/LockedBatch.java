package dev.canonid.internal.sync;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.BinaryOperator.maxBy;

import dev.canonid.CanonicalId;
import dev.canonid.internal.engine.Draft;
import dev.canonid.internal.engine.DraftRows;
import dev.canonid.internal.engine.Restart;
import dev.canonid.internal.load.ParsedRow;
import dev.canonid.internal.load.RowParser;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.TenureRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Locks the entities of some circles, and reads by the set all that settling them will ask. */
final class LockedBatch {
  private static final Comparator<TenureRow> BY_END =
      comparing((TenureRow tenure) -> requireNonNull(tenure.end())).thenComparing(TenureRow::id);

  /** A row, and the entity that it stood for when the table was read. */
  record Row(Owner owner, ParsedRow parsed) {}

  private record Circle(List<Row> rows, List<Finding> findings) {}

  private final Draft draft;
  private final Terms terms;
  private final Arrivals arrivals;
  private final Optional<ReturnedKeys> returnedKeys;
  private final Map<AliasKey, TenureRow> lastTenures = new HashMap<>();

  LockedBatch(Draft draft, Terms terms) {
    this.draft = draft;
    this.terms = terms;
    this.arrivals = new Arrivals(draft.store(), terms.asOf());
    this.returnedKeys = terms.sync().reviewSource().map(source -> new ReturnedKeys(draft, source));
  }

  List<Outcome> settle(List<List<Dossier>> dossiers) {
    RowParser parser = new RowParser(draft.guard(), draft.now(), terms.load());
    List<Circle> circles = dossiers.stream().map(circle -> parse(circle, parser)).toList();
    lockAndRead(circles);
    List<Outcome> outcomes =
        circles.stream()
            .map(circle -> new Settlement(draft, terms, this, circle.findings()).run(circle.rows()))
            .toList();
    returnedKeys.ifPresent(returned -> returned.propose(outcomes));
    return outcomes;
  }

  /** Whether a live tenure came to its entity after the table was extracted. */
  boolean isLate(TenureRow tenure) {
    return arrivals.isLate(tenure.survivor(), tenure.id());
  }

  /** The tenure that ended last, of an ID that nobody held when the locks were taken. */
  Optional<TenureRow> lastTenure(AliasKey key) {
    return Optional.ofNullable(lastTenures.get(key));
  }

  private static Circle parse(List<Dossier> dossiers, RowParser parser) {
    Circle circle = new Circle(new ArrayList<>(), new ArrayList<>());
    for (Dossier dossier : dossiers) {
      dossier.rows().forEach(row -> circle.rows().add(new Row(dossier.owner(), parser.parse(row))));
      circle.findings().addAll(dossier.findings());
    }
    return circle;
  }

  private void lockAndRead(List<Circle> circles) {
    Set<CanonicalId> ids = new HashSet<>();
    Set<AliasKey> claimed = new HashSet<>();
    Set<AliasKey> rowKeys = new HashSet<>();
    Set<AliasKey> ending = new HashSet<>();
    for (Circle circle : circles) {
      for (Row row : circle.rows()) {
        row.owner().entity().ifPresent(ids::add);
        Optional.ofNullable(row.parsed().canonicalId()).ifPresent(ids::add);
        row.parsed().cells().forEach(cell -> claimed.add(cell.key()));
        row.parsed().cells().stream().limit(1).forEach(key -> rowKeys.add(key.key()));
      }
      circle.findings().stream()
          .filter(Finding::endsTenure)
          .forEach(finding -> ending.add(finding.key(terms.type())));
    }
    Set<AliasKey> keys = new HashSet<>(claimed);
    keys.addAll(ending);
    DraftRows rows = draft.rows();
    Set<CanonicalId> locking = new HashSet<>(ids);
    returnedKeys.ifPresent(returned -> locking.addAll(returned.formerHolders(rowKeys)));
    rows.lock(locking, keys);

    Set<CanonicalId> losing = new HashSet<>();
    ending.forEach(key -> rows.live(key).ifPresent(tenure -> losing.add(tenure.survivor())));
    arrivals.read(losing);
    Set<CanonicalId> changing = new HashSet<>(losing);
    ids.forEach(id -> rows.findEntity(id).ifPresent(entity -> changing.add(entity.survivor())));
    rows.readLiveTenures(changing);

    List<AliasKey> free = claimed.stream().filter(key -> rows.live(key).isEmpty()).toList();
    draft.readSuppressions(free);
    for (TenureRow tenure : draft.store().tenuresWithKeys(free)) {
      if (tenure.isLive()) {
        throw new Restart();
      }
      lastTenures.merge(tenure.key(), tenure, maxBy(BY_END));
    }
  }
}
