package dev.canonid.examples.orders;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.CanonicalId;
import dev.canonid.jdbc.messaging.CausationId;
import dev.canonid.jdbc.messaging.CorrelationId;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.Inbox;
import dev.canonid.jdbc.messaging.MessageId;
import dev.canonid.jdbc.messaging.Receipt;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Carries an envelope as a JMS message: the payload in its body, and the rest in its properties.
 */
final class JmsEnvelopes {
  private JmsEnvelopes() {}

  // docs:start jms-glue
  static final List<String> HEADERS = List.of("traceparent", "tracestate");

  static Message toJms(JMSContext session, Envelope envelope) throws JMSException {
    BytesMessage message = session.createBytesMessage();
    message.writeBytes(envelope.payload());
    message.setJMSType(envelope.type());
    Map<String, Object> fields = new HashMap<>(envelope.headers());
    fields.keySet().retainAll(HEADERS);
    fields.put("id", envelope.messageId().value());
    fields.put("correlation", envelope.correlationId().value());
    fields.put("time", envelope.time());
    envelope.causationId().ifPresent(id -> fields.put("cause", id.value()));
    envelope.entityId().ifPresent(id -> fields.put("entity", id));
    envelope.version().ifPresent(version -> fields.put("version", version));
    for (var field : fields.entrySet()) {
      message.setStringProperty(field.getKey(), field.getValue().toString());
    }
    return message;
  }

  static Receipt deliver(Message message, Inbox inbox) throws JMSException {
    Object content = Objects.requireNonNullElse(message.getBody(Object.class), "");
    byte[] body = content instanceof byte[] bytes ? bytes : content.toString().getBytes(UTF_8);
    Envelope envelope;
    try {
      envelope = fieldsOf(message).payload(body).build();
    } catch (RuntimeException unreadable) {
      MessageId id = MessageId.of(message.getJMSMessageID());
      return inbox.reject(
          Envelope.builder("Unreadable").messageId(id).payload(body).build(), unreadable);
    }
    return inbox.receive(envelope);
  }

  static Envelope.Builder fieldsOf(Message message) throws JMSException {
    Envelope.Builder envelope =
        Envelope.builder(message.getJMSType())
            .messageId(MessageId.of(message.getStringProperty("id")))
            .correlationId(CorrelationId.of(message.getStringProperty("correlation")))
            .time(Instant.parse(message.getStringProperty("time")));
    field(message, "cause").map(CausationId::of).ifPresent(envelope::causationId);
    field(message, "entity").map(CanonicalId::parse).ifPresent(envelope::entityId);
    field(message, "version").map(Long::valueOf).ifPresent(envelope::version);
    for (String name : HEADERS) {
      field(message, name).ifPresent(value -> envelope.header(name, value));
    }
    return envelope;
  }

  static Optional<String> field(Message message, String name) throws JMSException {
    return Optional.ofNullable(message.getStringProperty(name));
  }
  // docs:end
}
