package dev.canonid.jdbc.internal.calls;

/**
 * The states of a call. {@link CallRow} reads them from a row and makes these moves:
 *
 * <pre>
 * UNSENT         to IN_DOUBT        just before the send, so that a crash cannot hide one
 * UNSENT         to DECIDED         at the deadline, or when no attempts are left
 * IN_DOUBT       to UNSENT          on retryLater, or if not found after the landing time
 * IN_DOUBT       to IN_DOUBT        on a look-up, or an idempotent repeat
 * IN_DOUBT       to ACCEPTED        when the other side accepts it
 * IN_DOUBT       to DECIDED         when done or refused, at the deadline, or with no safe way on
 * ACCEPTED       to DECIDED         on the callback, or at the deadline
 * DECIDED        to ENDED           when the handler commits
 * ENDED          to DECIDED         on a late outcome
 * ENDED          to UNSENT          on a retry of a dead or refused call
 * ENDED          to IN_DOUBT        on a retry of a call that timed out after a send
 * ENDED          to VOUCHED_UNSENT  on a retry of an unknown call
 * VOUCHED_UNSENT to UNSENT          if not found after the landing time
 * VOUCHED_UNSENT to IN_DOUBT        on a send, or if the look-up finds something
 * </pre>
 *
 * <p>A call counts as unsent again only when the other side or a person says so. An outcome of
 * {@code retryLater} says that only of the latest attempt.
 */
public enum CallPhase {
  /** No request has left, or none that left had any effect. */
  UNSENT,
  /** A request has left, or may have, and what it did is not known. */
  IN_DOUBT,
  /** It was unknown, and a person has said that it had no effect. A look-up still gets a word. */
  VOUCHED_UNSENT,
  /** The other side is at work, and owes a callback. */
  ACCEPTED,
  /** It has a result, which its handler has yet to hear. Nothing is sent in this phase. */
  DECIDED,
  /** Its handler has heard the result. Only a retry or a late success moves it. */
  ENDED
}
