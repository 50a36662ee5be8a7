package dev.canonid.jdbc.internal.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.work.WorkState;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One row of the work table, as it was read or as it is to be saved. Each change returns a copy.
 * Times come from the database's clock as it stood at the read, plus the time that has passed here.
 */
public final class WorkRow {
  /** The start of the kind of each call. */
  public static final String CALL_PREFIX = "call:";

  /** An ordered row's place in its queue. One that has ended keeps its turn, for a retry. */
  public record QueuePosition(long turn, boolean ended) {}

  /**
   * The row whose end releases or wakes this one.
   *
   * @param isOnly whether this one then needs no check for others; see {@link WorkClaimer}
   */
  record Blocker(UUID row, boolean isOnly) {}

  /** What {@link ParkedWorkWaker} wakes a parked row for. A claim ends {@link #ON_ANY_NEWS}. */
  enum WakeRule {
    /** Also for an alias that has come and gone, and for pending work that has come to rest. */
    ON_ANY_NEWS,
    /** Only for its mapping, or for the end of the pending work. */
    WHEN_SETTLED
  }

  /** What a save leaves alone. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Fixed(
      UUID id,
      String kind,
      @Nullable String key,
      @Nullable CanonicalId entity,
      byte @Nullable [] payload,
      @Nullable String error,
      @Nullable QueuePosition position,
      boolean erased,
      boolean entityErased,
      Instant createdAt,
      Instant readAt,
      long readAtNanos) {}

  private final Fixed fixed;
  WorkState state;
  long token;
  int attempts;
  int earlierAttempts;
  boolean inDoubt;
  boolean forgotten;
  boolean entityLocked;
  @Nullable Blocker blocker;
  @Nullable UUID reference;
  @Nullable Instant dueAt;
  @Nullable Instant unansweredAt;
  @Nullable Instant expiresAt;
  @Nullable WaitCondition awaited;

  /** Empty unless it waits for more than one mapping. {@link #awaited} is then one of these. */
  WaitList several = WaitList.EMPTY;

  @Nullable String newError;
  byte @Nullable [] progress;

  WorkRow(Fixed fixed, WorkState state) {
    this.fixed = fixed;
    this.state = state;
  }

  private WorkRow(WorkRow row) {
    fixed = row.fixed;
    state = row.state;
    token = row.token;
    attempts = row.attempts;
    earlierAttempts = row.earlierAttempts;
    inDoubt = row.inDoubt;
    forgotten = row.forgotten;
    entityLocked = row.entityLocked;
    reference = row.reference;
    dueAt = row.dueAt;
    unansweredAt = row.unansweredAt;
    expiresAt = row.expiresAt;
    awaited = row.awaited;
    several = row.several;
    newError = row.newError;
    progress = row.progress;
  }

  public UUID id() {
    return fixed.id();
  }

  public String kind() {
    return fixed.kind();
  }

  public @Nullable String key() {
    return fixed.key();
  }

  public @Nullable CanonicalId entity() {
    return fixed.entity();
  }

  /** Must not be asked of a row that was erased or has forgotten its payload. */
  public byte[] payload() {
    return requireNonNull(fixed.payload(), "payload");
  }

  public boolean isCall() {
    return kind().startsWith(CALL_PREFIX);
  }

  /** Whether it is an inbox's or an outbox's, and was read with its message. */
  public boolean hasMessage() {
    return isMessage() && fixed.payload() != null;
  }

  public boolean isMessage() {
    return kind().startsWith("inbox:") || kind().startsWith("outbox:");
  }

  public boolean isFinished() {
    return state == WorkState.DONE || state == WorkState.DISCARDED;
  }

  public boolean isErased() {
    return fixed.erased();
  }

  /** Whether its entity had been erased when it was read, by an erasure that did not see it. */
  public boolean isEntityErased() {
    return fixed.entityErased();
  }

  public boolean isOrdered() {
    return fixed.position() != null;
  }

  /** Its place as it was read. Must be asked only of an ordered row. */
  public QueuePosition position() {
    return requireNonNull(fixed.position());
  }

  public Instant createdAt() {
    return fixed.createdAt();
  }

  public WorkState state() {
    return state;
  }

  /** The attempts that count against the retry policy. A restart gives them all back. */
  public int attempts() {
    return attempts;
  }

  /** Those and the attempts before each restart. */
  public int totalAttempts() {
    return (int) Math.min(Integer.MAX_VALUE, (long) earlierAttempts + attempts);
  }

  /**
   * How long ago a request last ended without a final answer. Empty if none ever did, and negative
   * while a worker that has lost its lease may still be sending one.
   */
  public Optional<Duration> sinceUnanswered() {
    return Optional.ofNullable(unansweredAt).map(ended -> Duration.between(ended, now()));
  }

  /** Whether an attempt may have taken effect without leaving a record. */
  public boolean isInDoubt() {
    return inDoubt;
  }

  public @Nullable Instant dueAt() {
    return dueAt;
  }

  /** What it waits for, or of several mappings the one that {@link ParkedWorkWaker} watches. */
  public @Nullable WaitCondition awaited() {
    return awaited;
  }

  public WaitList allAwaited() {
    return awaited == null || several.size() > 0 ? several : new WaitList(List.of(awaited));
  }

  public @Nullable String error() {
    return newError != null ? newError : fixed.error();
  }

  /** Reads the progress in the type that this kind of work has. */
  public <P extends WorkProgress> Optional<P> progress(Function<PackedFields, P> unpack) {
    return Optional.ofNullable(progress).map(PackedFields::of).map(unpack);
  }

  public boolean isExpired() {
    return expiresAt != null && !expiresAt.isAfter(now());
  }

  Instant now() {
    return fixed
        .readAt()
        .plusNanos(System.nanoTime() - fixed.readAtNanos())
        .truncatedTo(ChronoUnit.MICROS);
  }

  /** Puts the row in a state where nothing is due. */
  public WorkRow resting(WorkState next) {
    return moved(next, null);
  }

  /** Puts the row in a state where it is due at its time limit, if it has one. */
  public WorkRow untilExpiry(WorkState next) {
    return moved(next, expiresAt);
  }

  /** Makes the row due after the delay, or at its time limit if that is ahead and sooner. */
  public WorkRow readyIn(Duration delay) {
    return moved(WorkState.READY, dueIn(delay));
  }

  /** Changes the state, and leaves the row due when it was. */
  WorkRow inState(WorkState next) {
    return moved(next, dueAt);
  }

  /** Parks the row until it is woken, or until it is due as by {@link #readyIn}. */
  WorkRow parkedFor(Duration limit) {
    return moved(WorkState.PARKED, dueIn(limit));
  }

  private Instant dueIn(Duration delay) {
    Instant due = now().plus(delay);
    return expiresAt != null && !isExpired() && expiresAt.isBefore(due) ? expiresAt : due;
  }

  /**
   * Makes the row due now, with all its attempts and a new time limit. Doubt ends only where a
   * person was asked to end it.
   */
  public WorkRow restarted() {
    return with(row -> row.expiresAt = null)
        .withAllAttempts()
        .doubting(inDoubt && state != WorkState.UNKNOWN)
        .readyIn(Duration.ZERO);
  }

  /** Finishes the row and drops its key and data. Only its ID is needed to know a repeat. */
  public WorkRow forgotten(WorkState finished) {
    return resting(finished).awaiting(null).with(row -> row.forgotten = true);
  }

  /** Says that the saving transaction writes to the entity, and so fails if that is erased. */
  public WorkRow writingToEntity() {
    return with(row -> row.entityLocked = true);
  }

  /** Starts the time limit, unless one is running. */
  public WorkRow within(@Nullable Duration limit) {
    return limit == null || expiresAt != null
        ? this
        : with(row -> row.expiresAt = now().plus(limit));
  }

  public WorkRow failed(String error) {
    return with(row -> row.newError = InputLimits.note(error));
  }

  public WorkRow attempts(int count) {
    return with(row -> row.attempts = count);
  }

  /** Gives back the attempt that the claim counted. */
  public WorkRow withoutThisAttempt() {
    return attempts(attempts - 1);
  }

  /** Sets the rule of a row that is to be parked, which starts its attempts again. */
  WorkRow waking(WakeRule rule) {
    return attempts(WorkRowMapper.attemptsFor(rule));
  }

  /** Gives back the attempts that count against the retry policy, and keeps their total. */
  public WorkRow withAllAttempts() {
    return with(row -> row.earlierAttempts = totalAttempts()).attempts(0);
  }

  /** Notes that a request has just ended without a final answer, and so may yet take effect. */
  public WorkRow unanswered() {
    return unansweredUntil(now());
  }

  private WorkRow unansweredUntil(Instant end) {
    Instant latest = unansweredAt != null && unansweredAt.isAfter(end) ? unansweredAt : end;
    return with(row -> row.unansweredAt = latest).doubting(true);
  }

  /** Takes over what another copy of this row knows about its last request. */
  WorkRow doubtingAs(WorkRow other) {
    return with(row -> row.unansweredAt = other.unansweredAt).doubting(other.inDoubt);
  }

  public WorkRow doubting(boolean doubt) {
    return with(row -> row.inDoubt = doubt);
  }

  public WorkRow awaiting(@Nullable WaitCondition mapping) {
    return watching(mapping).with(row -> row.several = WaitList.EMPTY);
  }

  /** A row that waits for several needs an error too; see {@link WaitListQueries#rowsWhere}. */
  WorkRow awaitingAll(WaitList mappings) {
    WorkRow first = awaiting(mappings.conditions().get(0));
    return mappings.size() == 1
        ? first
        : first
            .with(row -> row.several = mappings)
            .failed(requireNonNullElse(newError, mappings.size() + " mappings were missing."));
  }

  /** Has the waker watch another of the mappings that it waits for. */
  WorkRow watching(@Nullable WaitCondition mapping) {
    return with(row -> row.awaited = mapping);
  }

  public WorkRow withProgress(@Nullable WorkProgress latest) {
    return with(row -> row.progress = latest == null ? null : latest.pack());
  }

  public WorkRow referring(UUID to) {
    return with(row -> row.reference = to);
  }

  WorkRow held(OrderingHold hold, boolean nothingElse) {
    Instant due = hold.recheck() == null ? expiresAt : dueIn(hold.recheck());
    return moved(WorkState.HELD, due).blockedBy(new Blocker(hold.behind(), nothingElse));
  }

  /** Must be the last change before a save, since any other drops it. */
  WorkRow blockedBy(Blocker other) {
    return with(row -> row.blocker = other);
  }

  /**
   * A row that is still running when it is claimed was left in the middle of an attempt.
   *
   * @param stillSending how much longer the request of such an attempt may be under way
   */
  WorkRow claimed(Duration lease, Duration stillSending) {
    WorkRow found =
        state == WorkState.RUNNING
            ? unansweredUntil(now().plus(stillSending))
            : doubting(inDoubt || state == WorkState.WAITING);
    return found
        .moved(WorkState.RUNNING, now().plus(lease))
        .attempts(Math.min(attempts, Integer.MAX_VALUE - 2) + 1);
  }

  /** Returns the row as it stands once it has been saved. */
  WorkRow saved() {
    return with(row -> row.token++);
  }

  private WorkRow moved(WorkState next, @Nullable Instant due) {
    return with(
        row -> {
          row.state = next;
          row.dueAt = due;
        });
  }

  private WorkRow with(Consumer<WorkRow> change) {
    WorkRow copy = new WorkRow(this);
    change.accept(copy);
    return copy;
  }
}
