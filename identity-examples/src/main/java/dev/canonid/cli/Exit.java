package dev.canonid.cli;

/** The exit codes, which scripts rely on. */
final class Exit {
  static final int DONE = 0;

  /** Not found, refused, or some input left out. */
  static final int NOT_DONE = 1;

  /** Wrong usage or unreadable input. */
  static final int BAD_INPUT = 2;

  /** The database failed, or something that nobody foresaw. */
  static final int FAILED = 3;

  private Exit() {}

  static int doneIf(boolean done) {
    return done ? DONE : NOT_DONE;
  }
}
