package dev.canonid.spi;

import dev.canonid.CanonicalId;
import dev.canonid.Rules;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads what a store keeps of suppressions. Arguments hold no duplicates and may be empty. */
public interface SuppressionReader {
  /**
   * What every writer must know. The engine gives the rules a new revision with each change to the
   * suppressions, so this holds for as long as that revision does.
   *
   * @param keyCheck the {@link SuppressionKey#check} of the enrolled key
   * @param scopes the systems that have a suppression
   */
  record State(UUID rulesRevision, @Nullable UUID keyCheck, Set<Rules.Scope> scopes) {}

  /**
   * One suppressed ID.
   *
   * @param entity the erased survivor that held it
   */
  record Row(UUID digest, Rules.Scope scope, CanonicalId entity) {}

  /** Reads all its parts at one moment. */
  State state();

  /**
   * The rows that have these digests, as they are no earlier than the rules that this view sees.
   */
  List<Row> find(Collection<UUID> digests);

  /** Whether the ID belongs to an entity that was erased with suppression. */
  boolean isSuppressed(CanonicalId id);

  /** The systems that have a row, found from the rows themselves. */
  Set<Rules.Scope> scopesOfRows();
}
