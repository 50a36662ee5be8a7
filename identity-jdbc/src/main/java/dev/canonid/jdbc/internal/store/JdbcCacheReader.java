package dev.canonid.jdbc.internal.store;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.cache.CacheSource;
import dev.canonid.jdbc.internal.cache.CacheSource.Entity;
import dev.canonid.jdbc.internal.cache.CacheSource.LiveAlias;
import dev.canonid.jdbc.internal.cache.SequenceSet;
import dev.canonid.jdbc.internal.dialect.ColumnCodec;
import dev.canonid.jdbc.internal.dialect.Dialect;
import dev.canonid.jdbc.internal.dialect.LiveAliasRow;
import dev.canonid.jdbc.internal.dialect.SetQuery;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.StoredRules;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * A cache's queries on one connection. They go in pages, since H2 holds a whole result in memory
 * and MySQL cannot stream two at once.
 */
final class JdbcCacheReader implements CacheSource.Reader {
  private static final int PAGE_ENTITIES = 5_000;

  /** How many aliases and merged IDs are held at a time, unless one entity has more. */
  private static final int PAGE_IDS = 25_000;

  private static final String ENTITY_COLUMNS =
      "t.id, t.survivor_id, t.erased, t.alias_count, t.member_count";

  private static final Comparator<LiveAliasRow> LISTING =
      comparing(LiveAliasRow::secondaryTenure, nullsFirst(naturalOrder()));

  private record IdRow(UUID id, UUID survivor, boolean erased, int aliases, int members) {
    boolean isLiveSurvivor() {
      return !erased && id.equals(survivor);
    }
  }

  private final Handle handle;
  private final Dialect dialect;
  private final ColumnCodec codec;

  JdbcCacheReader(Handle handle, Dialect dialect) {
    this.handle = handle;
    this.dialect = dialect;
    this.codec = dialect.codec();
  }

  @Override
  public List<JournalRow> stamped(long afterPosition, int limit) {
    return headings("feed_position > :after", afterPosition, limit);
  }

  @Override
  public List<JournalRow> unstamped(long afterSequence, int limit) {
    String unstamped = dialect.sets().isNullInOrder("feed_position");
    return headings(unstamped + " and seq > :after", afterSequence, limit);
  }

  @Override
  public Optional<JournalRow> lastStamped() {
    return stamped(ChangeFeed.head(handle) - 1, 1).stream().findFirst();
  }

  @Override
  public long countUnstamped(long upToSequence) {
    return handle
        .select(
            "select count(*) from ${schema}.journal where feed_position is null and seq <= ?",
            upToSequence)
        .mapTo(long.class)
        .one();
  }

  @Override
  public SequenceSet unstampedSequences() {
    return ChangeFeed.unstampedSequences(handle, dialect);
  }

  @Override
  public StoredRules rules() {
    return handle
        .createQuery(JdbcLookups.RULES)
        .map((row, context) -> JdbcLookups.readRules(row, codec))
        .one();
  }

  @Override
  public void allEntities(Consumer<Entity> sink) {
    List<IdRow> page = idsAfter(null);
    for (; page.size() == PAGE_ENTITIES; page = idsAfter(page.get(PAGE_ENTITIES - 1).id())) {
      complete(page, this::aliasesInRangeOf, sink);
    }
    complete(page, this::aliasesInRangeOf, sink);
  }

  @Override
  public void entitiesOf(Collection<CanonicalId> ids, Consumer<Entity> sink) {
    List<IdRow> rows = new ArrayList<>(idRows(ids));
    Set<UUID> unreadSurvivors = new HashSet<>();
    rows.forEach(row -> unreadSurvivors.add(row.survivor()));
    rows.forEach(row -> unreadSurvivors.remove(row.id()));
    rows.addAll(idRows(unreadSurvivors));
    complete(rows, this::aliasesOf, sink);
  }

  private List<JournalRow> headings(String condition, long after, int limit) {
    return handle
        .createQuery(
            "select %s from ${schema}.journal t where %s order by feed_position, seq limit %s"
                .formatted(JournalTable.HEADING, condition, limit))
        .bind("after", after)
        .map((row, context) -> JournalTable.read(row, codec, "", Map.of()))
        .list();
  }

  private List<IdRow> idsAfter(@Nullable UUID last) {
    Query query =
        handle.createQuery(
            "select %s from ${schema}.entity t %s order by t.id limit %s"
                .formatted(
                    ENTITY_COLUMNS, last == null ? "" : "where t.id > :last", PAGE_ENTITIES));
    return (last == null ? query : query.bind("last", last)).map(this::idRow).list();
  }

  private List<IdRow> idRows(Collection<?> ids) {
    return from("entity").whereIn("id", ids).list(ENTITY_COLUMNS, this::idRow);
  }

  /** Reads the aliases and merged IDs of those rows that are live survivors. */
  private void complete(
      List<IdRow> rows, Function<List<UUID>, List<LiveAliasRow>> aliasesOf, Consumer<Entity> sink) {
    List<IdRow> page = new ArrayList<>();
    long ids = 0;
    for (IdRow row : rows) {
      if (row.isLiveSurvivor()) {
        page.add(row);
        ids += row.aliases() + row.members();
      }
      if (ids >= PAGE_IDS) {
        completePage(page, aliasesOf, sink);
        page.clear();
        ids = 0;
      }
    }
    completePage(page, aliasesOf, sink);
  }

  private void completePage(
      List<IdRow> survivors,
      Function<List<UUID>, List<LiveAliasRow>> aliasesOf,
      Consumer<Entity> sink) {
    if (survivors.isEmpty()) {
      return;
    }
    Map<UUID, Entity> entities = new HashMap<>(survivors.size() * 2);
    survivors.forEach(
        row -> entities.put(row.id(), new Entity(row.id(), new ArrayList<>(), new ArrayList<>())));
    List<LiveAliasRow> aliases = aliasesOf.apply(survivors.stream().map(IdRow::id).toList());
    aliases.sort(LISTING);
    for (LiveAliasRow row : aliases) {
      Entity entity = entities.get(row.survivor());
      // In a damaged store, a range may hold aliases of something that is not a survivor.
      if (entity != null) {
        entity
            .aliases()
            .add(
                new LiveAlias(
                    row.type(), row.system(), row.key(), row.spelling(), row.isPrimary()));
      }
    }
    from("entity")
        .whereIn(
            "survivor_id",
            survivors.stream().filter(row -> row.members() > 1).map(IdRow::id).toList())
        .and("t.survivor_id <> t.id")
        .list(ENTITY_COLUMNS, this::idRow)
        .forEach(row -> requireNonNull(entities.get(row.survivor())).mergedIds().add(row.id()));
    survivors.forEach(row -> sink.accept(requireNonNull(entities.get(row.id()))));
  }

  private List<LiveAliasRow> aliasesOf(List<UUID> survivors) {
    return from("alias")
        .whereIn("survivor_id", survivors)
        .and("t.live = true")
        .list(LiveAliasRow.COLUMNS, (row, context) -> LiveAliasRow.read(row, codec));
  }

  /** Does {@link #aliasesOf} faster, for survivors in order that have no others between them. */
  private List<LiveAliasRow> aliasesInRangeOf(List<UUID> survivors) {
    return dialect.aliasesInRange(
        handle, survivors.get(0), survivors.get(survivors.size() - 1), Integer.MAX_VALUE);
  }

  private SetQuery from(String table) {
    return dialect.sets().from(handle, table);
  }

  private IdRow idRow(ResultSet row, StatementContext context) throws SQLException {
    return new IdRow(
        codec.uuid(row, 1), codec.uuid(row, 2), row.getBoolean(3), row.getInt(4), row.getInt(5));
  }
}
