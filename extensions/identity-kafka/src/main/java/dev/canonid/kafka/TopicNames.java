package dev.canonid.kafka;

import static java.util.Objects.requireNonNull;

import java.util.regex.Pattern;

/** Checks a topic's name where it is given, since Kafka would refuse it only on another thread. */
final class TopicNames {
  private static final Pattern LEGAL = Pattern.compile("[A-Za-z0-9._-]{1,249}");

  private TopicNames() {}

  static String checked(String topic) {
    if (!LEGAL.matcher(requireNonNull(topic, "topic")).matches()) {
      throw new IllegalArgumentException(
          "topic must be 1 to 249 letters, digits and . _ -, was \"" + topic + "\"");
    }
    return topic;
  }
}
