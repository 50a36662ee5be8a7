package dev.canonid.spi;

import org.jspecify.annotations.Nullable;
import java.time.Instant;
import java.util.List;
import dev.canonid.LoadRow;
import dev.canonid.Alias;
import dev.canonid.LoadProblem;
import dev.canonid.CanonicalId;
/**
 * A row's text turned into values.
 *
 * @param cells each usable alias once; under a key, the key cell is first. Empty if the row is left
 *     out whole.
 * @param problems what was wrong with the text
 */
record ParsedRow(long line, List<Cell> cells, @Nullable CanonicalId canonicalId, Instant start, int placeholders, List<LoadProblem> problems) {
  static final String CANONICAL_ID = "canonical_id";

  record Cell(LoadRow.Cell written, Alias alias, AliasKey key) {}
}
