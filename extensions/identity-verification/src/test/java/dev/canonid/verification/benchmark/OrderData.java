package dev.canonid.verification.benchmark;

import static java.util.stream.Collectors.joining;

import dev.canonid.Alias;
import dev.canonid.Identities;
import dev.canonid.LoadOptions;
import dev.canonid.LoadReport;
import dev.canonid.LoadRow;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** The data: numbered orders, each with an ID in three systems. */
final class OrderData {
  static final String TYPE = "order";
  static final List<String> SYSTEMS = List.of("portal", "billing", "inventory");

  static final int ALIASES = Integer.getInteger("aliases", 1_000_000);
  static final int COUNT = (ALIASES + 2) / 3;

  /** What every ID begins with. Without it, IDs have 8 to 16 characters. */
  static final String PREFIX = System.getProperty("prefix", "");

  private OrderData() {}

  /** The portal and billing count up. Inventory's IDs are scattered, as hashes and UUIDs are. */
  static String externalId(String system, int order) {
    return PREFIX
        + switch (system) {
          case "portal" -> Integer.toString(10_000_000 + order);
          case "billing" -> "B-" + (70_000_000 + order);
          default -> Long.toHexString(order * 0x9E3779B97F4A7C15L);
        };
  }

  static Alias alias(String system, int order) {
    return Alias.of(TYPE, system, externalId(system, order));
  }

  static String line(int order) {
    return lineWith(order, "portal", order);
  }

  /** An order's line of CSV, with another order's ID in one system. */
  static String lineWith(int order, String changed, int other) {
    return SYSTEMS.stream()
        .map(system -> externalId(system, system.equals(changed) ? other : order))
        .collect(joining(","));
  }

  static Alias anyAlias(int orders) {
    return alias(anySystem(), any(orders));
  }

  static String anySystem() {
    return SYSTEMS.get(any(SYSTEMS.size()));
  }

  static int any(int bound) {
    return ThreadLocalRandom.current().nextInt(bound);
  }

  static void load(Identities identities, int from, int to) {
    load(identities, from, to, LoadOptions.joining());
  }

  static void load(Identities identities, int from, int to, LoadOptions options) {
    LoadReport report =
        identities.steward().load(IntStream.range(from, to).mapToObj(OrderData::row), options);
    if (report.aliasesAdded() != (long) SYSTEMS.size() * (to - from)) {
      throw new IllegalStateException(report.toString());
    }
  }

  private static LoadRow row(int order) {
    LoadRow row = LoadRow.of(order, TYPE);
    for (String system : SYSTEMS) {
      row = row.with(system, externalId(system, order));
    }
    return row;
  }
}
