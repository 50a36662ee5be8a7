package dev.canonid.internal.load;

import dev.canonid.Alias;
import dev.canonid.CanonicalId;
import dev.canonid.LoadProblem;
import dev.canonid.LoadRow;
import dev.canonid.spi.AliasKey;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row's text turned into values.
 *
 * @param cells each usable alias once; under a key, the key cell is first. Empty if the row is left
 *     out whole.
 * @param problems what was wrong with the text
 */
public record ParsedRow(
    long line,
    List<Cell> cells,
    @Nullable CanonicalId canonicalId,
    Instant start,
    int placeholders,
    List<LoadProblem> problems) {
  public static final String CANONICAL_ID = "canonical_id";

  public record Cell(LoadRow.Cell written, Alias alias, AliasKey key) {}
}
