package dev.canonid.jdbc.internal.work;

/** The base of {@code Envelope}. It hides the span of its headers from all but the kit. */
public abstract class HeaderHolder {
  final Headers held;

  protected HeaderHolder(Headers headers) {
    this.held = headers;
  }
}
