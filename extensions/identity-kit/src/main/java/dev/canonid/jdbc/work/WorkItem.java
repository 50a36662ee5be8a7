package dev.canonid.jdbc.work;

import static java.util.stream.Collectors.joining;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.work.PackedFields;
import dev.canonid.jdbc.internal.work.PageCursor;
import dev.canonid.jdbc.internal.work.WaitCondition;
import dev.canonid.jdbc.internal.work.WorkRow;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A piece of work as an operator sees it, without its payload. A snapshot. */
public final class WorkItem {
  /**
   * What an item is made from.
   *
   * @param ahead the work that it waits behind
   * @param payloadStart the first {@link #PAYLOAD_START} bytes of its payload
   * @param listSize the number of mappings that it missed, or 0 unless that is several
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Source(
      WorkRow row,
      boolean kindIsHandled,
      @Nullable String ahead,
      int listSize,
      byte @Nullable [] payloadStart) {
    boolean isParkedForSeveral() {
      return row.state() == WorkState.PARKED && listSize > 0;
    }
  }

  /** So many bytes hold the first field of a packed message, which is its type. */
  static final int PAYLOAD_START = 1_024;

  private final UUID id;
  private final String kind;
  private final @Nullable String key;
  private final @Nullable CanonicalId entity;
  private final WorkState state;
  private final int attempts;
  private final boolean erased;
  private final Instant createdAt;
  private final @Nullable Instant dueAt;
  private final @Nullable String cause;
  private final @Nullable String messageType;

  /** Takes the mappings to list as its cause, if any. */
  WorkItem(Source source, List<WaitCondition> missing) {
    WorkRow row = source.row();
    byte[] payload = source.payloadStart();
    messageType = row.isMessage() && payload != null ? PackedFields.of(payload).text() : null;
    id = row.id();
    kind = row.kind();
    key = row.key();
    entity = row.entity();
    state = row.state();
    attempts = row.totalAttempts();
    erased = row.isErased();
    createdAt = row.createdAt();
    dueAt = row.dueAt();
    cause =
        source.isParkedForSeveral()
            ? waitOf(source, missing)
            : causeOf(row, source.kindIsHandled(), source.ahead());
  }

  private static String waitOf(Source source, List<WaitCondition> missing) {
    return missing.isEmpty()
        ? "It waits for %s, one of %s mappings that it needs."
            .formatted(source.row().awaited(), source.listSize())
        : "It waits for %s of %s mappings:".formatted(missing.size(), source.listSize())
            + missing.stream().map(each -> "\nfor " + each).collect(joining());
  }

  private static @Nullable String causeOf(
      WorkRow row, boolean kindIsHandled, @Nullable String ahead) {
    if (row.isErased()) {
      return switch (row.state()) {
        case DONE, DISCARDED -> "Its entity was erased.";
        case DEAD -> "Its entity, or another whose ID it needed, was erased. It has lost its data.";
        case UNKNOWN ->
            "Its entity was erased before its outcome was known. If it made a record in the other system, settle it with that record's ID. If not, discard it.";
        default -> "Its entity was erased while its request was out, and it waits for that to end.";
      };
    }
    return switch (row.state()) {
      case PARKED ->
          "It waits for " + row.awaited() + (ahead == null ? "" : ", or for " + ahead) + ".";
      // A call ahead may be filed under another ID of the entity, where nobody would look.
      case HELD ->
          ahead != null && row.isCall()
              ? "It waits for " + ahead + "."
              : "It waits for an earlier message of its entity.";
      case READY ->
          row.error() != null || kindIsHandled
              ? row.error()
              : "No worker has had a handler for kind " + row.kind() + ".";
      default -> row.error();
    };
  }

  /** Its ID in the queue. */
  public UUID id() {
    return id;
  }

  /**
   * The feature and its name: {@code outbox:NAME}, {@code inbox:NAME}, {@code call:NAME}, {@code
   * callback:NAME}, {@code subscription:NAME}, or {@code orphan:NAME} for the success of an erased
   * call.
   */
  public String kind() {
    return kind;
  }

  /** The message ID or idempotency key. Empty once a message is finished, and after an erase. */
  public Optional<String> key() {
    return Optional.ofNullable(key);
  }

  /** The type of a message. Empty for other work, and once the message is finished or erased. */
  public Optional<String> messageType() {
    return Optional.ofNullable(messageType);
  }

  public Optional<CanonicalId> entity() {
    return Optional.ofNullable(entity);
  }

  public WorkState state() {
    return state;
  }

  /** How many attempts it has had, also before it was retried. */
  public int attempts() {
    return attempts;
  }

  /** Whether an erasure has taken its data, so that it can never run again. */
  public boolean isErased() {
    return erased;
  }

  public Instant createdAt() {
    return createdAt;
  }

  /** When a worker next takes it up: the end of its backoff, its lease or its time limit. */
  public Optional<Instant> dueAt() {
    return Optional.ofNullable(dueAt);
  }

  /** What it waits for, or why it last failed. */
  public Optional<String> cause() {
    return Optional.ofNullable(cause);
  }

  /** Its place in a list, for {@link WorkQueue#listAfter}. It needs no escaping in a URL. */
  public String cursor() {
    return new PageCursor(createdAt, id).toString();
  }

  /** Whether the row has had no other attempt or remedy since this was read. */
  boolean describes(WorkRow row) {
    return row.state() == state && row.totalAttempts() == attempts;
  }

  @Override
  public String toString() {
    return kind + " " + id + " " + state + (cause == null ? "" : ": " + cause);
  }
}
