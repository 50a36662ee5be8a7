package dev.canonid.jdbc.calls;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.work.Cause;
import dev.canonid.jdbc.internal.work.Headers;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.PackedFields;
import dev.canonid.jdbc.messaging.CausationId;
import dev.canonid.jdbc.messaging.CorrelationId;
import dev.canonid.jdbc.messaging.Envelope;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The intent to make one call. Immutable. */
public final class CallRequest {
  private final String key;
  private final CanonicalId entityId;
  private final byte[] payload;
  private final @Nullable Duration deadline;
  private final Cause cause;

  private CallRequest(
      String key, CanonicalId entityId, byte[] payload, @Nullable Duration deadline, Cause cause) {
    this.key = key;
    this.entityId = entityId;
    this.payload = payload;
    this.deadline = deadline;
    this.cause = cause;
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
        Cause.NONE);
  }

  /**
   * Returns this request with a copy of the bytes as its payload.
   *
   * @throws IllegalArgumentException if there are more than {@link Envelope#MAX_PAYLOAD_BYTES}
   */
  public CallRequest withPayload(byte[] bytes) {
    return new CallRequest(key, entityId, InputLimits.payload(bytes), deadline, cause);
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
    return new CallRequest(key, entityId, payload, InputLimits.positive("deadline", after), cause);
  }

  /**
   * Returns this request as a consequence of the message, so that it has the message's headers and
   * {@link #reply} continues its conversation.
   *
   * <p>A batch's handler needs this. A call that is started on the thread of a message's or a
   * call's own handler has that one's cause by default.
   */
  public CallRequest causedBy(Envelope message) {
    return with(
        new Cause(
            message.correlationId().value(), message.messageId().value(), Headers.of(message)));
  }

  /** The idempotency key, which is the same on every attempt. */
  public String key() {
    return key;
  }

  public CanonicalId entityId() {
    return entityId;
  }

  /**
   * Returns the headers of the message that caused the call, sorted by name. They are stored with
   * the payload, and erased with the call's entity. The map cannot be changed.
   */
  public Map<String, String> headers() {
    return Collections.unmodifiableMap(cause.headers());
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
   * Starts a message about this call's entity, with its headers, in reply to the message that
   * caused the call, if any.
   */
  public Envelope.Builder reply(String type) {
    Envelope.Builder reply = Envelope.builder(type).entityId(entityId).headers(cause.headers());
    String correlation = cause.correlationId();
    String message = cause.messageId();
    return correlation == null || message == null
        ? reply
        : reply.correlationId(CorrelationId.of(correlation)).causationId(CausationId.of(message));
  }

  Cause cause() {
    return cause;
  }

  CallRequest with(Cause other) {
    return new CallRequest(key, entityId, payload, deadline, other);
  }

  @Nullable Duration deadline() {
    return deadline;
  }

  byte[] pack() {
    return PackedFields.pack(
        key,
        entityId,
        payload,
        deadline,
        cause.correlationId(),
        cause.messageId(),
        cause.headers().pack());
  }

  static CallRequest unpack(byte[] packed) {
    PackedFields fields = PackedFields.of(packed);
    return new CallRequest(
        fields.text(),
        CanonicalId.parse(fields.text()),
        fields.bytes(),
        fields.orNull(Duration::parse),
        new Cause(
            fields.orNull(String::valueOf),
            fields.orNull(String::valueOf),
            Headers.unpack(fields.bytesOrNull())));
  }

  /** Leaves the payload out, so that it is safe to log. */
  @Override
  public String toString() {
    return "call " + key + " about " + entityId;
  }
}
