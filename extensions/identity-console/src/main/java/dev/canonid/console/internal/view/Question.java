package dev.canonid.console.internal.view;

import dev.canonid.jdbc.review.Ground;
import dev.canonid.jdbc.review.Review;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A review, with names for its two entities. */
public record Question(Review review, Label one, Label other) {
  /** A page of the open ones. */
  public record Queue(long open, Slice<Question> page) {}

  /**
   * A review's own page.
   *
   * @param next the path of the next open review
   */
  public record Sides(
      Question question,
      List<Card> cards,
      List<Event> grounds,
      List<Task> waiting,
      long allWaiting,
      @Nullable String next) {}

  public String title() {
    return one.title() + " and " + other.text();
  }

  /** Its first ground, in a line. */
  public Phrase why() {
    return review.contested().isEmpty()
        ? Phrase.of("{}", review.grounds().stream().map(Ground::reason).findFirst().orElse(""))
        : Phrase.of("Both claim {}.", review.contested());
  }

  /** Tells how a review was closed. */
  public static String ending(Review review) {
    String who = review.closedBy().orElse("Someone");
    return switch (review.status()) {
      case OPEN -> "It is open.";
      case SAME -> who + " merged the two.";
      case REUSED -> who + " retired the contested ID.";
      case DIFFERENT -> who + " declared that the two are different.";
      case DISMISSED -> who + " dismissed it.";
      case JOINED -> "A merge made it part of another review.";
    };
  }
}
