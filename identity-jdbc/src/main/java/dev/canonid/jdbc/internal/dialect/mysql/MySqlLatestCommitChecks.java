package dev.canonid.jdbc.internal.dialect.mysql;

import dev.canonid.Rules;
import dev.canonid.jdbc.internal.dialect.LatestCommitChecks;
import dev.canonid.jdbc.internal.store.SuppressionTables;
import dev.canonid.spi.Batch;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/**
 * Sees past a snapshot on InnoDB.
 *
 * <p>A locking read does so, but at REPEATABLE READ it locks the gap of a row that is missing. On
 * the table of digests that would keep out the erasures of all other IDs. So a digest is inserted
 * and deleted again, which locks only that digest. A rollback to a savepoint would lock the gap.
 * MySQL still locks the one gap before a locked digest if it splits a page there. MariaDB does not.
 *
 * <p>A node without the suppression key has no digests. It takes the gap among the listed systems,
 * which keeps out only a system's first suppression.
 */
record MySqlLatestCommitChecks(MySqlFlavor flavor) implements LatestCommitChecks {
  static final String LISTED =
      "select 1 from ${schema}.suppressed_system where entity_type = ? and system_name = ?"
          + RulesLock.SHARED;

  static final String DELETE_DUMMY = "delete from ${schema}.suppression where digest = ?";

  @Override
  public String rulesAreStill(Handle handle) {
    return "exists (select 1 from ${schema}.rule_set where id = 1 and revision = :revision"
        + RulesLock.SHARED
        + ")";
  }

  @Override
  public boolean findSuppression(Handle handle, Batch batch) {
    List<UUID> digests = batch.suppressionCheck().digests();
    if (!new SuppressionTables(new JsonRowSets(flavor), TextCodec.INSTANCE)
        .insertDummies(handle, digests)) {
      return true;
    }
    // One at a time, since a server may scan for a list, and a scan locks each row that it meets.
    try (PreparedBatch deletes = handle.prepareBatch(DELETE_DUMMY)) {
      digests.forEach(deletes::add);
      deletes.execute();
    }
    return batch.suppressionCheck().scopes().stream().anyMatch(scope -> isListed(handle, scope));
  }

  private static boolean isListed(Handle handle, Rules.Scope scope) {
    return handle
        .select(LISTED, scope.entityType().value(), scope.systemName().value())
        .mapTo(int.class)
        .findOne()
        .isPresent();
  }
}
