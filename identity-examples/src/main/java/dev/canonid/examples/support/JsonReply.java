package dev.canonid.examples.support;

import com.google.gson.Gson;

/** An HTTP status and a JSON body. */
public record JsonReply(int status, String body) {
  /** Has the server hang up without a word. */
  public static final JsonReply NONE = new JsonReply(0, "");

  private static final Gson GSON = new Gson();

  public static JsonReply of(int status, Object body) {
    return new JsonReply(status, GSON.toJson(body));
  }

  public <T> T as(Class<T> type) {
    return GSON.fromJson(body, type);
  }

  @Override
  public String toString() {
    return "HTTP " + status + " " + body;
  }
}
