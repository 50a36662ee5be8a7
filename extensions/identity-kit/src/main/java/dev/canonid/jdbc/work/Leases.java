package dev.canonid.jdbc.work;

import java.time.Duration;

/**
 * How long a worker leases work.
 *
 * @param renewed for a started worker's threads, whose leases its timer renews
 * @param unrenewed for a thread of the caller's, whose leases nothing renews
 */
record Leases(Duration renewed, Duration unrenewed) {
  static final Leases DEFAULT = new Leases(Duration.ofSeconds(30), Duration.ofMinutes(5));

  /**
   * How long after a takeover the worker that lost the lease may still be sending. One that is only
   * paused, or cut off from the database, cannot renew either. So a short lease hastens the
   * takeover, but not the moment from which a call's landing time counts.
   */
  Duration stillSending() {
    return unrenewed.minus(renewed);
  }
}
