package dev.canonid.console.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.canonid.ExternalId;
import dev.canonid.console.internal.view.Plan;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.calls.Outcome;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The one way to a write: a page shows the plan, and its form comes back with a reason. The plan is
 * then made again, and carried out only if it still reads the same. Callers do both under the locks
 * of what the plan is about, so that nothing comes between.
 */
final class Confirmation {
  /** What a plan is made from. Its form sends these back. */
  private static final List<String> INPUTS = List.of("other", "alias", "keep", "version");

  /** Makes the write, and returns the path to show next. */
  interface Write {
    String make(JdbcIdentities signed, boolean withOption);
  }

  private Confirmation() {}

  /** Whether the visit confirms a plan, and so may write. */
  static boolean isGiven(Visit visit) {
    return visit.isPost() && !visit.text("seen").isEmpty();
  }

  static Reply of(Visit visit, JdbcIdentities map, Plan plan, Write write) {
    if (!isGiven(visit)) {
      return ask(200, visit, plan, null);
    }
    if (!visit.text("seen").equals(fingerprint(plan))) {
      return ask(
          409,
          visit,
          plan,
          "Something changed while you were looking, so nothing was done. Read this again.");
    }
    if (plan.typed() != null && !plan.typed().equalsIgnoreCase(visit.text("typed"))) {
      return ask(422, visit, plan, "Nothing was done. To confirm, type: " + plan.typed());
    }
    JdbcIdentities signed;
    try {
      if (plan.asksForId()) {
        success(visit); // Refuses a bad ID while the form can still be shown again.
      }
      // Browsers count a line break as one character, and send two.
      signed = map.because(visit.text("reason").replace("\r\n", "\n"));
    } catch (IllegalArgumentException e) {
      return ask(422, visit, plan, "Nothing was done: the " + e.getMessage() + ".");
    }
    boolean withOption = plan.option() != null && !visit.text("option").isEmpty();
    return Reply.redirect(visit.mount() + write.make(signed, withOption));
  }

  /** What the form of a plan {@link Plan#asSuccess} reports. */
  static Outcome success(Visit visit) {
    String made = visit.text("made");
    return made.isEmpty() ? Outcome.done() : Outcome.done(ExternalId.of(made));
  }

  /** Returns the view that previews and writes as the visitor, if they may write at all. */
  static JdbcIdentities writer(Visit visit, JdbcIdentities map) {
    visit.requireWriter();
    try {
      return map.as(visit.user());
    } catch (IllegalArgumentException e) {
      throw new Refusal(403, "Your name cannot be recorded", "The " + e.getMessage() + ".");
    }
  }

  private static Reply ask(int status, Visit visit, Plan plan, @Nullable String error) {
    List<Map.Entry<String, String>> fields = new ArrayList<>();
    INPUTS.forEach(name -> visit.all(name).forEach(value -> fields.add(Map.entry(name, value))));
    fields.add(Map.entry("seen", fingerprint(plan)));
    boolean ticked = !visit.text("option").isEmpty();
    String path = "/" + String.join("/", visit.segments());
    return visit.page(
        status,
        "confirm",
        new Plan.Form(plan, path, fields, visit.text("reason"), ticked, visit.text("made"), error));
  }

  private static String fingerprint(Plan plan) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(plan.facts().getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
