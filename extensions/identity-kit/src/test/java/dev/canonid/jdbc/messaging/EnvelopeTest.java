package dev.canonid.jdbc.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.entry;

import dev.canonid.CanonicalId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class EnvelopeTest {
  @Test
  void aReplyKeepsTheConversationAndNamesItsCause() {
    CanonicalId order = CanonicalId.generate();
    Envelope first = Envelope.builder("Submitted").entityId(order).version(3).build();
    Envelope second = first.reply("Billed").build();
    Envelope third = second.reply("Paid").build();

    assertThat(first.causationId()).isEmpty();
    assertThat(third.correlationId()).isEqualTo(first.correlationId());
    assertThat(third.causationId()).contains(CausationId.of(second.messageId().value()));
    assertThat(third.entityId()).contains(order);
    assertThat(third.version()).isEmpty();
    assertThat(List.of(first.messageId(), second.messageId(), third.messageId()))
        .doesNotHaveDuplicates();
  }

  @Test
  void badInputIsRefusedWithItsCause() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Envelope.builder("Big").payload(new byte[Envelope.MAX_PAYLOAD_BYTES + 1]))
        .withMessage("payload has 1048577 bytes; the limit is 1048576");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MessageId.of(" "))
        .withMessageContaining("blank");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MessageId.of("a\0b"))
        .withMessageContaining("control");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> MessageId.of("x".repeat(256)))
        .withMessageContaining("255");
    assertThatIllegalStateException()
        .isThrownBy(() -> Envelope.builder("T").version(1).build())
        .withMessageContaining("entity");
  }

  @Test
  void headersAreStoredAndPassToAReply() {
    Envelope first =
        Envelope.builder("T").header("tenant", "a").header("ü", "").header("tenant", "b").build();

    assertThat(Envelope.unpack(first.pack()).headers())
        .containsExactly(entry("tenant", "b"), entry("ü", ""));
    assertThat(first.reply("R").header("more", "c").build().headers())
        .containsOnlyKeys("more", "tenant", "ü");
    assertThat(first.headers()).hasSize(2).isUnmodifiable();
  }

  @Test
  void headersAreBounded() {
    Envelope.Builder full = Envelope.builder("T");
    IntStream.range(0, 64).forEach(i -> full.header("h" + i, ""));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> full.header("last", ""))
        .withMessage("header last is one too many; the limit is 64 headers");
    Envelope.Builder large =
        Envelope.builder("T").header("a", "x".repeat(16_383)).header("a", "y".repeat(16_383));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> large.header("b", ""))
        .withMessage("with b the headers have 16385 bytes; the limit is 16384");
  }

  @Test
  void thePayloadIsNeitherSharedNorLogged() {
    byte[] bytes = "secret".getBytes(UTF_8);
    Envelope message = Envelope.builder("T").payload(bytes).build();
    bytes[0] = 0;
    message.payload()[1] = 0;

    assertThat(message.payloadText()).isEqualTo("secret");
    assertThat(message.toString()).doesNotContain("secret");
  }
}
