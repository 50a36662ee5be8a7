package dev.canonid.testing;

import dev.canonid.CanonicalId;
import dev.canonid.EntityIdentity;
import dev.canonid.SystemName;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Batch;
import dev.canonid.spi.EntityRow;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.RowWriter;
import dev.canonid.spi.StoredRules;
import dev.canonid.spi.SuppressionReader;
import dev.canonid.spi.TenureRow;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A store whose transactions take turns. */
final class InMemoryStore implements IdentityStore {
  private final InMemoryRows rows = new InMemoryRows(this);

  @Override
  public synchronized Optional<Holder> holder(AliasKey key) {
    return rows.tenuresWithKeys(List.of(key)).stream()
        .filter(TenureRow::isLive)
        .findAny()
        .map(tenure -> new Holder(tenure.survivor(), tenure.alias().externalId().value()));
  }

  @Override
  public synchronized Map<AliasKey, Holder> holders(Collection<AliasKey> keys) {
    Map<AliasKey, Holder> found = new HashMap<>();
    keys.forEach(key -> holder(key).ifPresent(holder -> found.put(key, holder)));
    return found;
  }

  @Override
  public synchronized Optional<Translation> translate(AliasKey from, SystemName to) {
    return holder(from)
        .flatMap(
            holder ->
                primary(holder.survivor(), to)
                    .map(target -> new Translation(holder, target.externalId())));
  }

  @Override
  public synchronized Optional<CanonicalId> survivor(CanonicalId id) {
    return rows.entities(List.of(id)).stream()
        .filter(row -> !row.erased())
        .findAny()
        .map(EntityRow::survivor);
  }

  @Override
  public synchronized Optional<EntityIdentity> primary(CanonicalId id, SystemName system) {
    return survivor(id)
        .flatMap(
            survivor ->
                rows.primaries(List.of(new RowReader.Slot(survivor, system))).stream().findAny())
        .map(TenureRow::identity);
  }

  @Override
  public synchronized Map<CanonicalId, EntityIdentity> primaries(
      Collection<CanonicalId> ids, SystemName system) {
    Map<CanonicalId, EntityIdentity> found = new HashMap<>();
    ids.forEach(id -> primary(id, system).ifPresent(primary -> found.put(id, primary)));
    return found;
  }

  @Override
  public synchronized List<TenureRow> liveTenures(CanonicalId id) {
    return rows.tenuresOf(survivor(id).stream().toList()).stream()
        .filter(TenureRow::isLive)
        .toList();
  }

  @Override
  public synchronized StoredRules rules() {
    return rows.rules();
  }

  @Override
  public synchronized <T> T snapshot(Function<RowReader, T> work) {
    return work.apply(rows);
  }

  @Override
  public synchronized <T> T write(Function<RowWriter, T> work) {
    return rows.transaction(true, () -> work.apply(rows));
  }

  @Override
  public synchronized <T> T rehearse(Function<IdentityStore, T> work) {
    return rows.transaction(false, () -> work.apply(this));
  }

  @Override
  public boolean createIfAbsent(Batch batch) {
    return write(writer -> writer.apply(batch));
  }

  @Override
  public synchronized List<JournalRow> feed(long after, int limit) {
    return rows.feed(after, limit);
  }

  @Override
  public boolean isInCallersTransaction() {
    return false;
  }

  @Override
  public Optional<SuppressionReader> suppressions() {
    return rows.suppressions().map(SuppressionReader.class::cast);
  }
}
