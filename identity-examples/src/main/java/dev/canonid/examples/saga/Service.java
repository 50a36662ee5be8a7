package dev.canonid.examples.saga;

import java.util.Locale;

/** A participant. Each keeps a table of its own records, and knows only its own IDs. */
enum Service {
  ORDERS,
  STOCK,
  COUPONS,
  PAYMENTS;

  /** Its name as a path, as a table and as a system in the map. */
  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
