package dev.canonid.jdbc.internal.dialect;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.Query;
import org.jdbi.v3.core.statement.SqlStatement;
import org.jdbi.v3.core.statement.Update;

/** Reads and inserts rows by the set. A statement has the same text for any number of rows. */
public interface RowSets {
  /** Judges this database's errors. */
  SqlErrors failures();

  /** Starts a query for the rows of a table, named {@code t}, that have any of a set of keys. */
  default SetQuery from(Handle handle, String table) {
    return new SetQuery(this, handle, table);
  }

  /** Returns one bound query for each chunk of the rows. */
  default <T> Stream<Query> queries(
      Handle handle, String sql, Columns<T> columns, Collection<? extends T> rows) {
    return columns.chunks(rows).stream()
        .map(chunk -> bind(handle.createQuery(sql), columns, chunk));
  }

  /** Returns a table expression named {@code given}, whose rows {@link #bind} supplies. */
  String given(Columns<?> columns);

  /** Like {@link #given}, with a last column {@code n} that counts the rows from 1. */
  String numbered(Columns<?> columns);

  /** Returns the condition that a column has one of the values which {@link #bind} supplies. */
  String isAmong(String column, Columns<?> values);

  /** Binds rows that fit in one statement, as each of the {@link Columns#chunks} does. */
  <T, S extends SqlStatement<S>> S bind(S statement, Columns<T> columns, List<? extends T> rows);

  /**
   * Returns SQL that joins a table to the rows before it by one index probe each. Left to choose, a
   * database may scan the table instead, and keep that plan as the table grows. Rows without a
   * match come back with nulls.
   */
  String probe(String table, String as, String condition);

  /**
   * Returns the probe, as {@code t}, for a survivor's primary alias in a system. Every query by
   * these two columns goes through this or {@link #fromPrimary}, since PostgreSQL may serve the
   * plain condition by reading the whole system.
   */
  default String probePrimary(String survivor, String system) {
    return probe("alias", "t", isPrimary(survivor, system));
  }

  /** Returns what follows {@code from} in a query for a survivor's primary alias in a system. */
  default String fromPrimary(String survivor, String system) {
    return "${schema}.alias t where " + isPrimary(survivor, system);
  }

  /** Returns the column of systems as the index {@code alias_one_primary} compares it. */
  default String asInPrimaryIndex(String system) {
    return system;
  }

  private String isPrimary(String survivor, String system) {
    return "t.survivor_id = %s and %s = %s and t.is_primary = true"
        .formatted(survivor, asInPrimaryIndex("t.system_name"), system);
  }

  /** Returns a probe by the named index, for a column whose statistics would mislead a server. */
  default String probe(String table, String as, String condition, String index) {
    return probe(table, as, condition);
  }

  /**
   * Returns what follows a table's name to have it read by that index, if a server needs telling.
   */
  default String indexHint(String index) {
    return "";
  }

  /**
   * Returns the {@link #indexHint} for a statement that locks one row. By any other index, MariaDB
   * would also lock the gap after that row, and keep writers of new rows waiting.
   */
  default String byPrimaryKey() {
    return indexHint("primary");
  }

  /**
   * Returns the condition that a number which is never negative is null, for a query that reads a
   * page in the order of an index which begins with it.
   */
  default String isNullInOrder(String column) {
    return column + " is null";
  }

  /**
   * Returns an update of the rows that {@link #bind} supplies, by their column {@code id}, in any
   * order. Empty if the driver sends a batch of single updates in as few round trips.
   */
  default Optional<String> updateAll(String table, Columns<?> columns) {
    return Optional.empty();
  }

  /** Names the table or view into which journal entries are inserted. */
  default String journalInput() {
    return "journal";
  }

  /**
   * Runs an insert, unless a unique key is taken. It waits for a rival transaction to end, and
   * leaves its own usable. The default suits a database on which an error undoes only its
   * statement.
   *
   * @return how many rows went in. If a key is taken, that is either none or all the others.
   */
  default int insertIfAbsent(Handle handle, String insert, Consumer<Update> bind) {
    try (Update update = handle.createUpdate(insert)) {
      bind.accept(update);
      return update.execute();
    } catch (JdbiException e) {
      if (failures().isDuplicateKey(e)) {
        return 0;
      }
      throw e;
    }
  }

  /** Whether an insert of several rows fails where it should wait for a rival's key. */
  default boolean waitsOnlyForTheFirstRow() {
    return false;
  }

  /**
   * Does {@link #insertIfAbsent} for one row, which the caller goes on to lock or update.
   *
   * @param column any that the library may update
   * @return true if it went in. False if it was there, or the database cannot tell.
   */
  default boolean insertBeforeLocking(
      Handle handle, String insert, String column, Consumer<Update> bind) {
    return insertIfAbsent(handle, insert, bind) == 1;
  }

  /**
   * Locks the rows of a table by their column {@code id}, in the order of that, and no others. It
   * fails as a serialization failure does if one has changed since the transaction's snapshot.
   */
  default void lockAll(Handle handle, String table, List<UUID> sorted) {
    String lock =
        "select id from ${schema}.%s where %s order by id for update"
            .formatted(table, isAmong("id", Columns.IDS));
    queries(handle, lock, Columns.IDS, sorted).forEach(query -> query.mapTo(UUID.class).list());
  }

  /** Prepares a statement on the connection that is to run it. */
  interface Preparer {
    PreparedStatement prepare(String sql) throws SQLException;
  }
}
