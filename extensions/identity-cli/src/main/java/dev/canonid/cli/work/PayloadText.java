package dev.canonid.cli.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.cli.output.Json;
import dev.canonid.cli.output.Wording;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.Call;
import dev.canonid.jdbc.calls.CallRequest;
import dev.canonid.jdbc.messaging.Envelope;
import dev.canonid.jdbc.messaging.StoredMessages;
import dev.canonid.jdbc.work.WorkItem;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells the message or request that an item holds. All of it may come from a stranger. */
final class PayloadText {
  /** What could steer a terminal or hide text, and the backslash that escapes those. */
  private static final Pattern UNSAFE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\\\&&[^\\t]]");

  private final Map<String, String> fields = new LinkedHashMap<>();
  private final Map<String, String> headers;
  private final byte[] payload;

  private PayloadText(Envelope message) {
    fields.put("type", message.type());
    fields.put("time", message.time().toString());
    fields.put("correlation_id", message.correlationId().toString());
    message.causationId().ifPresent(id -> fields.put("causation_id", id.toString()));
    message.version().ifPresent(version -> fields.put("version", Long.toString(version)));
    headers = message.headers();
    payload = message.payload();
  }

  private PayloadText(CallRequest request) {
    headers = request.headers();
    payload = request.payload();
  }

  static Optional<PayloadText> of(WorkItem item, JdbcIdentities map) {
    return StoredMessages.of(map)
        .find(item.id())
        .map(PayloadText::new)
        .or(
            () ->
                WorkCommand.callsOf(item, map)
                    .flatMap(calls -> item.key().flatMap(calls::find))
                    .map(Call::request)
                    .map(PayloadText::new));
  }

  /** Has the payload's exact bytes, since they need not be text. */
  Json json() {
    Json json = new Json();
    fields.forEach(json::and);
    return json.and("headers", headers)
        .and("payload_base64", Base64.getEncoder().encodeToString(payload));
  }

  /** Marks each line of the payload, so that none can pass for the command's own output. */
  String text() {
    List<String> lines = new ArrayList<>();
    fields.forEach((name, value) -> lines.add(name.replace('_', ' ') + ": " + value));
    headers.forEach((name, value) -> lines.add("header " + name + ": " + value));
    lines.add("payload: " + Wording.count(payload.length, "byte"));
    for (String line : new String(payload, UTF_8).split("\n", -1)) {
      lines.add("  | " + line);
    }
    return String.join("\n", lines.stream().map(PayloadText::escaped).toList());
  }

  private static String escaped(String line) {
    return UNSAFE
        .matcher(line)
        .replaceAll(
            found -> {
              int c = found.group().codePointAt(0);
              return Matcher.quoteReplacement(c == '\\' ? "\\\\" : "\\x{%X}".formatted(c));
            });
  }
}
