package dev.canonid.spi;

import java.util.List;
import java.util.UUID;

/**
 * Rows to write, in the order of these components and of each list. In that order no step breaks a
 * unique key, and rival batches wait for each other without a deadlock.
 *
 * @param rulesRevision the rules under which the keys of the new tenures were made
 */
public record Batch(
    List<EntityRow> newEntities,
    List<EntityRow> changedEntities,
    List<TenureRow> changedTenures,
    List<TenureRow> newTenures,
    List<JournalRow> journal,
    UUID rulesRevision) {}
