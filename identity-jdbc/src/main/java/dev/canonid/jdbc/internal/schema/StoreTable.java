package dev.canonid.jdbc.internal.schema;

import java.util.Locale;

/**
 * Every table of a store, parents before their children, with the privileges that the library needs
 * on it. A test holds this list to what the migrations create.
 */
enum StoreTable {
  ENTITY("select, insert, update"),
  ALIAS("select, insert, update, delete"),
  JOURNAL("select, insert, update"),
  FEED_HEAD("select, update"),
  SUBSCRIPTION("select, insert, update, delete"),
  APART("select, insert, delete"),
  RULE_SET("select, update"),
  SUPPRESSION_KEY("select, insert, delete"),
  SUPPRESSION("select, insert, delete"),
  SUPPRESSED_SYSTEM("select, insert, delete"),
  SUPPRESSED_ENTITY("select, insert, delete"),
  NUMBER_COUNTER("select, insert, update"),
  SAGA("select, insert, update, delete"),
  WORK("select, insert, update, delete"),
  WORK_KIND("select, insert"),
  INBOX_VERSION("select, insert, update"),
  REVIEW("select, insert, update, delete"),
  REVIEW_OPEN("select, insert, delete"),
  REVIEW_GROUND("select, insert, update, delete"),
  OPERATOR_ACTION("select, insert, update, delete"),
  SYNC_WRITE("select, insert, update, delete"),
  SYNC_TURN("select, insert, update, delete"),
  SYNC_VERSION("select, insert, update, delete"),
  STORE_FORMAT("select");

  private final String privileges;

  StoreTable(String privileges) {
    this.privileges = privileges;
  }

  String privileges() {
    return privileges;
  }

  String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether the migrations or the builder put rows here, so that even an empty store has some. */
  boolean isSeeded() {
    return this == FEED_HEAD || this == RULE_SET || this == SUPPRESSION_KEY || this == STORE_FORMAT;
  }
}
