package dev.canonid.spi;

/** A rival changed what a write had read, so the write is rolled back and planned afresh. */
final class Restart extends RuntimeException {
  private static final long serialVersionUID = 1;

  Restart() {
    super(null, null, false, false);
  }
}
