package dev.canonid.jdbc.internal.store;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.StatementContext;

/**
 * A cache's queries on one connection. They go in pages, since H2 holds a whole result in memory
 * and MySQL cannot stream two at once.
 */
final class JdbcCacheReader implements CacheSource.Reader {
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
  public void allEntities(Consumer<List<Entity>> sink) {
    new AliasPages(handle, dialect).forEach(page -> entitiesIn(page, sink));
  }

  @Override
  public void entitiesOf(Collection<CanonicalId> ids, Consumer<Entity> sink) {
    List<IdRow> rows = new ArrayList<>(idRows(ids));
    Set<UUID> unreadSurvivors = new HashSet<>();
    rows.forEach(row -> unreadSurvivors.add(row.survivor()));
    rows.forEach(row -> unreadSurvivors.remove(row.id()));
    rows.addAll(idRows(unreadSurvivors));
    inPages(rows, survivors -> complete(survivors, bySurvivor(aliasesOf(survivors))).forEach(sink));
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

  /** Most entities are known by their aliases alone, so only the others' rows are read. */
  private void entitiesIn(AliasPages.Page page, Consumer<List<Entity>> sink) {
    Map<UUID, List<LiveAlias>> aliases = bySurvivor(page.aliases());
    List<IdRow> others = mergedOrWithoutAliases(page);
    inPages(others, survivors -> sink.accept(complete(survivors, aliases)));
    others.forEach(row -> aliases.remove(row.id()));
    List<Entity> plain = new ArrayList<>(aliases.size());
    aliases.forEach((survivor, own) -> plain.add(new Entity(survivor, List.of(), own)));
    sink.accept(plain);
  }

  /** IDs that are no survivors are among them, since a damaged store may give those aliases. */
  private List<IdRow> mergedOrWithoutAliases(AliasPages.Page page) {
    return handle
        .createQuery(
            """
            select %s from ${schema}.entity t where t.id between :first and :last
            and (t.alias_count = 0 or t.member_count > 1 or t.survivor_id <> t.id or t.erased)"""
                .formatted(ENTITY_COLUMNS))
        .bind("first", page.first())
        .bind("last", page.last())
        .map(this::idRow)
        .list();
  }

  private List<IdRow> idRows(Collection<?> ids) {
    return from("entity").whereIn("id", ids).list(ENTITY_COLUMNS, this::idRow);
  }

  /** Passes on those rows that are live survivors, a few at a time. */
  private static void inPages(List<IdRow> rows, Consumer<List<IdRow>> sink) {
    List<IdRow> page = new ArrayList<>();
    long ids = 0;
    for (IdRow row : rows) {
      if (row.isLiveSurvivor()) {
        page.add(row);
        ids += row.aliases() + row.members();
      }
      if (ids >= PAGE_IDS) {
        sink.accept(page);
        page = new ArrayList<>();
        ids = 0;
      }
    }
    if (!page.isEmpty()) {
      sink.accept(page);
    }
  }

  /** Reads the survivors' merged IDs, and returns the whole entities. */
  private List<Entity> complete(List<IdRow> survivors, Map<UUID, List<LiveAlias>> aliases) {
    Map<UUID, List<UUID>> merged =
        from("entity")
            .whereIn(
                "survivor_id",
                survivors.stream().filter(row -> row.members() > 1).map(IdRow::id).toList())
            .and("t.survivor_id <> t.id")
            .list(ENTITY_COLUMNS, this::idRow)
            .stream()
            .collect(groupingBy(IdRow::survivor, mapping(IdRow::id, toList())));
    return survivors.stream()
        .map(IdRow::id)
        .map(
            id ->
                new Entity(
                    id, merged.getOrDefault(id, List.of()), aliases.getOrDefault(id, List.of())))
        .toList();
  }

  /** The map keeps the order of the rows, in which they lie in memory. */
  private static Map<UUID, List<LiveAlias>> bySurvivor(List<LiveAliasRow> rows) {
    Map<UUID, List<LiveAlias>> aliases = new LinkedHashMap<>(rows.size());
    rows.sort(LISTING);
    for (LiveAliasRow row : rows) {
      aliases
          .computeIfAbsent(row.survivor(), any -> new ArrayList<>())
          .add(new LiveAlias(row.type(), row.system(), row.key(), row.spelling(), row.isPrimary()));
    }
    return aliases;
  }

  private List<LiveAliasRow> aliasesOf(List<IdRow> survivors) {
    return from("alias")
        .whereIn("survivor_id", survivors.stream().map(IdRow::id).toList())
        .and("t.live = true")
        .list(LiveAliasRow.COLUMNS, (row, context) -> LiveAliasRow.read(row, codec));
  }

  private SetQuery from(String table) {
    return dialect.sets().from(handle, table);
  }

  private IdRow idRow(ResultSet row, StatementContext context) throws SQLException {
    return new IdRow(
        codec.uuid(row, 1), codec.uuid(row, 2), row.getBoolean(3), row.getInt(4), row.getInt(5));
  }
}
