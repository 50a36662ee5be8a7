package dev.canonid;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How {@link Steward#load} treats rows. Immutable. */
public final class LoadOptions {
  private static final int DEFAULT_BATCH_SIZE = 1_000;
  private static final int MAX_BATCH_SIZE = 10_000;
  private static final SystemName CANONICAL_ID = SystemName.of("canonical_id");

  private final @Nullable SystemName key;
  private final boolean merges;
  private final Predicate<SystemName> multiValued;
  private final boolean dryRun;
  private final int batchSize;
  private final Consumer<? super LoadProblem> problemSink;
  private final @Nullable SyncOptions sync;

  private LoadOptions(
      @Nullable SystemName key,
      boolean merges,
      Predicate<SystemName> multiValued,
      boolean dryRun,
      int batchSize,
      Consumer<? super LoadProblem> problemSink,
      @Nullable SyncOptions sync) {
    this.key = key;
    this.merges = merges;
    this.multiValued = requireNonNull(multiValued, "multiValued");
    this.dryRun = dryRun;
    this.batchSize = batchSize;
    this.problemSink = requireNonNull(problemSink, "problemSink");
    this.sync = sync;
  }

  private LoadOptions(@Nullable SystemName key, boolean merges) {
    this(key, merges, system -> false, false, DEFAULT_BATCH_SIZE, problem -> {}, null);
  }

  /**
   * A row joins the one entity that its known IDs point to, or makes a new one. A row that points
   * to two, or would add a second ID in a single-valued system, is left out whole. So is one that
   * gives a second successor to an ID that was {@linkplain LoadRow#with replaced}.
   *
   * <p>In a merged entity, a row's new IDs follow its canonical ID, or else its first known ID, if
   * the merge is undone.
   */
  public static LoadOptions joining() {
    return new LoadOptions(null, false);
  }

  /**
   * A row is the entity of its ID in this system. Other cells that clash are left out. A key that
   * was retired goes back to its last holder if that entity holds another of the row's IDs.
   *
   * @param key a system; {@code canonical_id} means {@link #keyedByCanonicalId}
   */
  public static LoadOptions keyedBy(SystemName key) {
    return new LoadOptions(requireNonNull(key, "key"), false);
  }

  /**
   * A row is the entity of its {@linkplain LoadRow#withCanonicalId canonical ID}, which is adopted
   * if it is new, also if the row has no other ID. Cells that clash are left out.
   */
  public static LoadOptions keyedByCanonicalId() {
    return keyedBy(CANONICAL_ID);
  }

  /**
   * A row's unknown IDs form a new entity, which is merged with those that its known IDs point to;
   * the oldest survives. If one of those merges is refused, the row is left out whole. As in any
   * merge, a second ID in one system becomes secondary, unless the system refuses such a clash. A
   * row is also left out if it would merge an ID's former holder with the entity that has reused
   * the ID.
   */
  public static LoadOptions merging() {
    return new LoadOptions(null, true);
  }

  /**
   * Treats more systems as multi-valued than the rules do, for this load alone. A later ID in such
   * a system becomes secondary.
   */
  public LoadOptions withMultiValued(Predicate<SystemName> systems) {
    return new LoadOptions(key, merges, systems, dryRun, batchSize, problemSink, sync);
  }

  /**
   * Sets whether to load in one transaction and roll it back. The report is then exact, but writers
   * to the same entities wait until the load ends. A dry run cannot read its rows twice, so a
   * deadlock after its first write ends it with a retryable {@link StoreException}.
   */
  public LoadOptions withDryRun(boolean dryRun) {
    return new LoadOptions(key, merges, multiValued, dryRun, batchSize, problemSink, sync);
  }

  /** Sets the most rows in one transaction, from 1 to 10,000. The default is 1,000. */
  public LoadOptions withBatchSize(int rows) {
    if (rows < 1 || rows > MAX_BATCH_SIZE) {
      throw new IllegalArgumentException(
          "batch size must be from 1 to " + MAX_BATCH_SIZE + ", was " + rows);
    }
    return new LoadOptions(key, merges, multiValued, dryRun, rows, problemSink, sync);
  }

  /** Passes on every problem, in the order of the rows, as soon as its batch is done. */
  public LoadOptions withProblemSink(Consumer<? super LoadProblem> sink) {
    return new LoadOptions(key, merges, multiValued, dryRun, batchSize, sink, sync);
  }

  /**
   * Makes the load a sync: afterwards the live IDs of the synced systems are the table's, each with
   * the entity of its row's key. What vanished is retired, and what moved is retired and attached
   * anew. Other columns only add. It never merges, unmerges or erases.
   *
   * <p>All rows are read, sorted in a temporary file and checked before anything is changed. A dry
   * run stops there. An entity's changes are one transaction with those of every entity that it
   * trades an ID with, and are checked again under the locks, so others may write meanwhile. A sync
   * that was interrupted is simply run again.
   *
   * @throws IllegalStateException unless these options have a {@link #key}
   * @see SyncRefusedException
   */
  public LoadOptions withSync(SyncOptions sync) {
    if (key == null) {
      throw new IllegalStateException("a sync needs a key: start from LoadOptions.keyedBy");
    }
    return new LoadOptions(
        key, merges, multiValued, dryRun, batchSize, problemSink, requireNonNull(sync, "sync"));
  }

  public Optional<SyncOptions> sync() {
    return Optional.ofNullable(sync);
  }

  public Optional<SystemName> key() {
    return Optional.ofNullable(key);
  }

  public boolean isKeyedByCanonicalId() {
    return CANONICAL_ID.equals(key);
  }

  public boolean merges() {
    return merges;
  }

  public boolean isMultiValued(SystemName system) {
    return multiValued.test(system);
  }

  public boolean isDryRun() {
    return dryRun;
  }

  public int batchSize() {
    return batchSize;
  }

  public Consumer<? super LoadProblem> problemSink() {
    return problemSink;
  }
}
