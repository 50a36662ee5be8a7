package dev.canonid.jdbc.messaging;

import static java.util.Objects.requireNonNull;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.internal.work.Cause;
import dev.canonid.jdbc.internal.work.HeaderHolder;
import dev.canonid.jdbc.internal.work.Headers;
import dev.canonid.jdbc.internal.work.InputLimits;
import dev.canonid.jdbc.internal.work.NewWork;
import dev.canonid.jdbc.internal.work.PackedFields;
import dev.canonid.jdbc.internal.work.Span;
import dev.canonid.jdbc.internal.work.Tracing;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A message: an opaque payload, and the IDs that say what it is, where it came from and what it is
 * about. Immutable.
 */
@SuppressWarnings("exports") // The base class has no public member.
public final class Envelope extends HeaderHolder {
  /** The most bytes in a payload: 1 MiB. */
  public static final int MAX_PAYLOAD_BYTES = InputLimits.MAX_PAYLOAD_BYTES;

  private final MessageId messageId;
  private final CorrelationId correlationId;
  private final @Nullable CausationId causationId;
  private final @Nullable CanonicalId entityId;
  private final @Nullable Long version;
  private final Instant time;
  private final String type;
  private final Headers headers;
  private final byte[] payload;

  private Envelope(Builder builder) {
    super(builder.headers);
    messageId = builder.messageId != null ? builder.messageId : MessageId.generate();
    correlationId =
        builder.correlationId != null ? builder.correlationId : CorrelationId.of(messageId.value());
    causationId = builder.causationId;
    entityId = builder.entityId;
    version = builder.version;
    time = builder.time != null ? builder.time : Instant.now();
    type = builder.type;
    headers = builder.headers;
    payload = builder.payload;
  }

  private Envelope(Envelope same, Headers headers) {
    super(headers);
    messageId = same.messageId;
    correlationId = same.correlationId;
    causationId = same.causationId;
    entityId = same.entityId;
    version = same.version;
    time = same.time;
    type = same.type;
    this.headers = headers;
    payload = same.payload;
  }

  /**
   * Starts a message. By default it has a new ID, begins a conversation of its own, bears the time
   * of {@link Builder#build} and has an empty payload.
   *
   * @param type what happened, such as {@code OrderSubmitted}; 1 to 255 characters
   */
  public static Builder builder(String type) {
    return new Builder(type);
  }

  /**
   * Starts a message that keeps this one's correlation, entity and headers, and names this one as
   * its cause.
   */
  public Builder reply(String type) {
    Builder reply =
        builder(type).correlationId(correlationId).causationId(CausationId.of(messageId.value()));
    reply.entityId = entityId;
    reply.headers = headers;
    return reply;
  }

  public MessageId messageId() {
    return messageId;
  }

  public CorrelationId correlationId() {
    return correlationId;
  }

  /** Empty for the first message of a conversation. */
  public Optional<CausationId> causationId() {
    return Optional.ofNullable(causationId);
  }

  /** Empty where the sender knows no canonical ID, as a legacy system does not. */
  public Optional<CanonicalId> entityId() {
    return Optional.ofNullable(entityId);
  }

  /** The sender's version of the entity, for {@link Inbox#withVersionGate}. */
  public OptionalLong version() {
    return version == null ? OptionalLong.empty() : OptionalLong.of(version);
  }

  public Instant time() {
    return time;
  }

  public String type() {
    return type;
  }

  /** Returns the headers, sorted by name. The map cannot be changed. */
  public Map<String, String> headers() {
    return Collections.unmodifiableMap(headers);
  }

  /** Returns a copy of the payload. */
  public byte[] payload() {
    return payload.clone();
  }

  /** Returns the payload, read as UTF-8. */
  public String payloadText() {
    return new String(payload, StandardCharsets.UTF_8);
  }

  /** Returns this message with the headers that keep it in one trace once it is stored. */
  Envelope recorded(Tracing tracing, String kind) {
    return with(tracing.record(kind, headers));
  }

  /** Begins a span in this message's trace, and returns the message as handled in that span. */
  Envelope inNewSpan(Tracing tracing, String operation, String kind, UUID work) {
    return with(headers.under(tracing.begin(operation, kind, work, headers)));
  }

  Span span() {
    return headers.span();
  }

  Cause asCause() {
    return new Cause(correlationId.value(), messageId.value(), headers);
  }

  private Envelope with(Headers others) {
    return others.span() == headers.span() && others.equals(headers)
        ? this
        : new Envelope(this, others);
  }

  /** Returns the row that stores this message in an inbox or an outbox. */
  NewWork asWork(String kind) {
    return NewWork.of(kind, messageId.value(), entityId, pack());
  }

  byte[] pack() {
    return PackedFields.pack(
        type,
        messageId,
        correlationId,
        time,
        payload,
        causationId,
        entityId,
        version,
        headers.pack());
  }

  static Envelope unpack(byte[] packed) {
    PackedFields fields = PackedFields.of(packed);
    Builder builder =
        builder(fields.text())
            .messageId(MessageId.of(fields.text()))
            .correlationId(CorrelationId.of(fields.text()))
            .time(Instant.parse(fields.text()))
            .payload(fields.bytes());
    builder.causationId = fields.orNull(CausationId::of);
    builder.entityId = fields.orNull(CanonicalId::parse);
    builder.version = fields.orNull(Long::valueOf);
    builder.headers = Headers.unpack(fields.bytesOrNull());
    return builder.build();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Envelope that && Arrays.equals(pack(), that.pack());
  }

  @Override
  public int hashCode() {
    return messageId.hashCode();
  }

  /** Leaves the payload out, so that it is safe to log. */
  @Override
  public String toString() {
    return type + " " + messageId + (entityId == null ? "" : " about " + entityId);
  }

  /** The parts of a message. Not thread-safe. */
  public static final class Builder {
    private final String type;
    private @Nullable MessageId messageId;
    private @Nullable CorrelationId correlationId;
    private @Nullable CausationId causationId;
    private @Nullable CanonicalId entityId;
    private @Nullable Long version;
    private @Nullable Instant time;
    private Headers headers = Headers.NONE;
    private byte[] payload = {};

    private Builder(String type) {
      this.type = InputLimits.key("message type", type);
    }

    public Builder messageId(MessageId id) {
      this.messageId = requireNonNull(id, "id");
      return this;
    }

    public Builder correlationId(CorrelationId id) {
      this.correlationId = requireNonNull(id, "id");
      return this;
    }

    public Builder causationId(CausationId id) {
      this.causationId = requireNonNull(id, "id");
      return this;
    }

    /** Sets the entity by which the message is ordered, gated and erased. */
    public Builder entityId(CanonicalId id) {
      this.entityId = requireNonNull(id, "id");
      return this;
    }

    /** Sets the sender's version of the entity. It needs an {@link #entityId}. */
    public Builder version(long version) {
      this.version = version;
      return this;
    }

    public Builder time(Instant time) {
      this.time = requireNonNull(time, "time");
      return this;
    }

    /**
     * Sets a header, and replaces any of the same name. Headers are stored and erased with the
     * payload.
     *
     * @param name 1 to 255 characters; case matters
     * @throws IllegalArgumentException if the message would have more than 64 headers, or their
     *     names and values more than 16 KiB as UTF-8
     */
    public Builder header(String name, String value) {
      this.headers = headers.with(name, value);
      return this;
    }

    /** Replaces all headers by these, within the limits of {@link #header}. */
    public Builder headers(Map<String, String> all) {
      this.headers = Headers.copyOf(all);
      return this;
    }

    /**
     * Sets the payload to a copy of the bytes.
     *
     * @throws IllegalArgumentException if there are more than {@link #MAX_PAYLOAD_BYTES}
     */
    public Builder payload(byte[] bytes) {
      this.payload = InputLimits.payload(bytes);
      return this;
    }

    /** Sets the payload to the text, as UTF-8. An unpaired surrogate is refused. */
    public Builder payload(String text) {
      return payload(InputLimits.utf8("payload", text));
    }

    /**
     * Makes the message.
     *
     * @throws IllegalStateException if it has a version but no entity
     */
    public Envelope build() {
      if (version != null && entityId == null) {
        throw new IllegalStateException("a message with a version needs an entity ID");
      }
      return new Envelope(this);
    }
  }
}
