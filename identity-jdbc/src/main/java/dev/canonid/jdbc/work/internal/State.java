package dev.canonid.jdbc.work.internal;

/**
 * The values of column {@code state}. The public {@code WorkState} has the same names, and explains
 * them.
 */
public enum State {
  READY,
  RUNNING,
  HELD,
  PARKED,
  WAITING,
  UNKNOWN,
  LATE,
  DEAD,
  DONE,
  DISCARDED;

  public boolean isFinished() {
    return this == DONE || this == DISCARDED;
  }
}
