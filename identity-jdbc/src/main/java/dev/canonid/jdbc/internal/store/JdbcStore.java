package dev.canonid.jdbc.internal.store;

import dev.canonid.jdbc.internal.cache.AnswerCache;
import dev.canonid.jdbc.internal.cache.CachedLookups;
import dev.canonid.jdbc.internal.cache.Footprint;
import dev.canonid.jdbc.internal.db.Database;
import dev.canonid.jdbc.internal.db.Encoding;
import dev.canonid.spi.AliasKey;
import dev.canonid.spi.Batch;
import dev.canonid.spi.IdentityStore;
import dev.canonid.spi.JournalRow;
import dev.canonid.spi.Lookups;
import dev.canonid.spi.RowReader;
import dev.canonid.spi.RowWriter;
import dev.canonid.spi.TenureRow;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jdbi.v3.core.Sql;
import org.jspecify.annotations.Nullable;

/** The store on one view of a database. */
public final class JdbcStore extends JdbcLookups implements IdentityStore {
  /**
   * The alias goes in first, and the other two rows only if it won. ON CONFLICT alone would wait
   * for whoever is changing the row of a known alias.
   */
  private static final String CREATE_IF_ABSENT =
      """
      with won as (
        insert into ${schema}.alias (id, entity_type, system_name, match_key, external_id,
                                     holder_id, survivor_id, is_primary, live, started_at)
        select ?, ?, ?, ?, ?, ?, ?, true, true, ? from ${schema}.rule_set
        where id = 1 and revision = ? and not exists (
          select 1 from ${schema}.alias
          where entity_type = ? and system_name = ? and match_key = ? and live = true)
        on conflict do nothing
        returning holder_id, entity_type, started_at
      ), entity as (
        insert into ${schema}.entity (id, entity_type, survivor_id, created_at,
                                      erased, version, alias_count, member_count)
        select holder_id, entity_type, holder_id, started_at, false, 1, 1, 1 from won
      )
      insert into ${schema}.journal (entity_id, changed_at, kind, effects, actor, reason)
      select holder_id, started_at, 'CREATED', ?, ?, ? from won
      """;

  /** Rolls back the rows that went in before a key turned out to be taken. */
  private static final class Lost extends RuntimeException {
    private static final long serialVersionUID = 1;

    Lost() {
      super(null, null, false, false);
    }
  }

  private final String createIfAbsent;
  private final @Nullable AnswerCache cache;

  /** A store that tells the cache, if there is one, of its writes. */
  public JdbcStore(Database database, @Nullable AnswerCache cache) {
    this(
        database,
        Sql.of(database.schema(), database.dialect()),
        new Encoding(),
        database.schema().render(CREATE_IF_ABSENT),
        cache);
  }

  private JdbcStore(
      Database database,
      Sql sql,
      Encoding encoding,
      String createIfAbsent,
      @Nullable AnswerCache cache) {
    super(database, sql, encoding);
    this.createIfAbsent = createIfAbsent;
    this.cache = cache;
  }

  public JdbcStore on(Database view) {
    return new JdbcStore(view, sql, encoding, createIfAbsent, cache);
  }

  /** This store, behind the cache if there is one. */
  public Lookups lookups() {
    return cache == null
        ? this
        : new CachedLookups(
            new JdbcLookups(database, sql, encoding), cache, database::isOnCallersConnection);
  }

  public void syncCache() {
    if (cache == null) {
      throw new IllegalStateException("this map was built without a cache");
    }
    cache.follow((after, limit) -> Feed.headings(database.detached(), after, limit));
  }

  // A write that finds its alias known reads past the cache, which must not contradict it
  // afterwards.
  @Override
  public Optional<Holder> holder(AliasKey key) {
    Optional<Holder> found = super.holder(key);
    if (cache != null && found.isPresent()) {
      cache.saw(key, found.get());
    }
    return found;
  }

  @Override
  public Map<AliasKey, Holder> holders(Collection<AliasKey> keys) {
    Map<AliasKey, Holder> found = super.holders(keys);
    if (cache != null) {
      found.forEach(cache::saw);
    }
    return found;
  }

  @Override
  public <T> T snapshot(Function<RowReader, T> work) {
    return database.snapshot(
        handle -> work.apply(new JdbcReader(handle, database.dialect(), encoding)));
  }

  @Override
  public <T> T write(Function<RowWriter, T> work) {
    boolean pending = cache != null && database.isInCallersTransaction();
    Footprint written = new Footprint();
    try {
      return database.write(
          handle -> work.apply(new JdbcWriter(handle, database.dialect(), encoding, written)));
    } finally {
      // A commit whose answer was lost may have taken effect, so a failure counts too.
      if (cache != null) {
        cache.written(written, pending);
      }
    }
  }

  @Override
  public <T> T rehearse(Function<IdentityStore, T> work) {
    return database.rehearse(
        view -> work.apply(new JdbcStore(view, sql, encoding, createIfAbsent, null)));
  }

  @Override
  public boolean createIfAbsent(Batch batch) {
    if (database.dialect().hasWritableCte()) {
      try {
        return database.writeOneStatement(connection -> createInOneStatement(connection, batch));
      } finally {
        if (cache != null) {
          Footprint written = new Footprint();
          written.wrote(batch);
          cache.written(written, false);
        }
      }
    }
    try {
      return write(
          rows -> {
            if (!rows.apply(batch)) {
              throw new Lost();
            }
            return true;
          });
    } catch (Lost e) {
      return false;
    }
  }

  // A caller's transaction may be read-only, and a write in it needs a savepoint.
  @Override
  public boolean createsWithoutLookUp() {
    return database.dialect().hasWritableCte() && !database.isOnCallersConnection();
  }

  @Override
  public List<JournalRow> feed(long after, int limit) {
    return Feed.read(database, after, limit);
  }

  @Override
  public boolean isInCallersTransaction() {
    return database.isInCallersTransaction();
  }

  private boolean createInOneStatement(Connection connection, Batch batch) throws SQLException {
    TenureRow tenure = batch.newTenures().get(0);
    JournalRow entry = batch.journal().get(0);
    try (PreparedStatement statement = database.prepareWrite(connection, createIfAbsent)) {
      statement.setObject(1, tenure.id());
      statement.setString(2, tenure.alias().entityType().value());
      statement.setString(3, tenure.system().value());
      statement.setString(4, tenure.matchKey());
      statement.setString(5, tenure.alias().externalId().value());
      statement.setObject(6, tenure.holder().value());
      statement.setObject(7, tenure.survivor().value());
      statement.setObject(8, tenure.start().atOffset(ZoneOffset.UTC));
      statement.setObject(9, batch.rulesRevision());
      statement.setString(10, tenure.alias().entityType().value());
      statement.setString(11, tenure.system().value());
      statement.setString(12, tenure.matchKey());
      statement.setString(13, JournalTable.effects(entry));
      statement.setString(14, entry.actor());
      statement.setString(15, entry.reason());
      return statement.executeUpdate() == 1;
    }
  }
}
