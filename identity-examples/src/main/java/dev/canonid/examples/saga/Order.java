package dev.canonid.examples.saga;

import com.google.gson.Gson;

/**
 * The payload of a checkout, which every service receives.
 *
 * @param serial its place in the demo, from 1; the services pick their faults by it
 */
record Order(int serial, String number, int quantity) {
  private static final Gson GSON = new Gson();

  static Order parse(String json) {
    return GSON.fromJson(json, Order.class);
  }

  String toJson() {
    return GSON.toJson(this);
  }
}
