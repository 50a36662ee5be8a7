package dev.canonid.jdbc.calls;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.PackedFields;
import dev.canonid.jdbc.messaging.CausationId;
import dev.canonid.jdbc.messaging.CorrelationId;
import dev.canonid.jdbc.messaging.Envelope;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The intent to make one call. Immutable. */
public final class CallRequest {
  private final String key;
  private final CanonicalId entityId;
  private final byte[] payload;
  private final @Nullable Duration deadline;
  private final @Nullable CorrelationId correlationId;
  private final @Nullable CausationId causationId;

  private CallRequest(
      String key,
      CanonicalId entityId,
      byte[] payload,
      @Nullable Duration deadline,
      @Nullable CorrelationId correlationId,
      @Nullable CausationId causationId) {
    this.key = key;
    this.entityId = entityId;
    this.payload = payload;
    this.deadline = deadline;
    this.correlationId = correlationId;
    this.causationId = causationId;
  }

  /**
   * Makes a request with an empty payload and no deadline.
   *
   * @param key the idempotency key, 1 to 255 characters: a target makes one call for each
   * @param entityId what the call is about; it gets the legacy ID, and erasing it blanks the call
   */
  public static CallRequest of(String key, CanonicalId entityId) {
    return new CallRequest(
        InputLimits.key("idempotency key", key),
        requireNonNull(entityId, "entityId"),
        new byte[0],
        null,
        null,
        null);
  }

  /**
   * Returns this request with a copy of the bytes as its payload.
   *
   * @throws IllegalArgumentException if there are more than {@link Envelope#MAX_PAYLOAD_BYTES}
   */
  public CallRequest withPayload(byte[] bytes) {
    return new CallRequest(
        key, entityId, InputLimits.payload(bytes), deadline, correlationId, causationId);
  }

  /**
   * Returns this request with the text, as UTF-8, as its payload. An unpaired surrogate is refused.
   */
  public CallRequest withPayload(String text) {
    return withPayload(InputLimits.utf8("payload", text));
  }

  /**
   * Returns this request timing out if it has no outcome this long after it is started.
   *
   * <p>A call that was sent is first looked up once more, if its endpoint has a look-up. If its
   * request went unanswered, such a call also waits out the landing time, and so does one that goes
   * {@linkplain Calls#oneAtATime one at a time}.
   */
  public CallRequest withDeadline(Duration after) {
    return new CallRequest(
        key,
        entityId,
        payload,
        InputLimits.positive("deadline", after),
        correlationId,
        causationId);
  }

  /**
   * Returns this request as a consequence of the message, so that {@link #reply} continues its
   * conversation.
   */
  public CallRequest causedBy(Envelope message) {
    return new CallRequest(
        key,
        entityId,
        payload,
        deadline,
        message.correlationId(),
        CausationId.of(message.messageId().value()));
  }

  /** The idempotency key, which is the same on every attempt. */
  public String key() {
    return key;
  }

  public CanonicalId entityId() {
    return entityId;
  }

  /** Returns a copy of the payload. */
  public byte[] payload() {
    return payload.clone();
  }

  /** Returns the payload, read as UTF-8. */
  public String payloadText() {
    return new String(payload, StandardCharsets.UTF_8);
  }

  /**
   * Starts a message about this call's entity, in reply to the message that caused the call, if
   * any.
   */
  public Envelope.Builder reply(String type) {
    Envelope.Builder reply = Envelope.builder(type).entityId(entityId);
    return correlationId == null || causationId == null
        ? reply
        : reply.correlationId(correlationId).causationId(causationId);
  }

  @Nullable Duration deadline() {
    return deadline;
  }

  byte[] pack() {
    return PackedFields.pack(key, entityId, payload, deadline, correlationId, causationId);
  }

  static CallRequest unpack(byte[] packed) {
    PackedFields fields = PackedFields.of(packed);
    return new CallRequest(
        fields.text(),
        CanonicalId.parse(fields.text()),
        fields.bytes(),
        fields.orNull(Duration::parse),
        fields.orNull(CorrelationId::of),
        fields.orNull(CausationId::of));
  }

  /** Leaves the payload out, so that it is safe to log. */
  @Override
  public String toString() {
    return "call " + key + " about " + entityId;
  }
}
