package dev.canonid.spi;

import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import java.util.Collection;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Changes suppressions in one transaction, which has locked the rules. */
public interface SuppressionWriter extends SuppressionReader {
  /** Enrols a key or, given null, forgets it. */
  void setKeyCheck(@Nullable UUID check);

  /** Replaces {@link State#scopes}. */
  void setScopes(Set<Rules.Scope> scopes);

  /** Adds rows and canonical IDs that are not there yet. */
  void add(Collection<Row> rows, Collection<CanonicalId> ids);

  /** Removes a row, and tells whether its system has others. */
  boolean remove(Row row);

  /** Removes a system's rows, and tells how many there were. */
  long removeAll(Rules.Scope scope);

  /** Removes every canonical ID, and tells how many there were. */
  long removeAllEntities();
}
