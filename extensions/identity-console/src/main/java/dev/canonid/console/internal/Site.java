package dev.canonid.console.internal;

import dev.canonid.CanonicalId;
import dev.canonid.IdentityException;
import dev.canonid.Stats;
import dev.canonid.StoreException;
import dev.canonid.console.internal.view.Problem;
import dev.canonid.jdbc.JdbcIdentities;
import dev.canonid.jdbc.review.ReviewId;
import dev.canonid.jdbc.saga.SagaId;
import java.util.List;
import java.util.UUID;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Guards each request, finds its page, and turns a failure into a page too. */
public final class Site {
  private static final Logger LOG = LoggerFactory.getLogger(Site.class);

  private final Reply styles = Reply.file("console.css", "text/css");
  private final Reply icon = Reply.file("icon.svg", "image/svg+xml");
  private final JdbcIdentities map;
  private final Census<Stats> census;
  private final StuckSagas stuck;

  public Site(JdbcIdentities map) {
    this.map = map;
    this.census = new Census<>(() -> map.steward().stats());
    this.stuck = new StuckSagas(map);
  }

  public Reply answer(Visit visit) {
    return visit.csrf().addTo(explained(visit));
  }

  private Reply explained(Visit visit) {
    try {
      guard(visit);
      return route(visit);
    } catch (Refusal e) {
      Reply page = problem(visit, e.status, e.title, e.advice);
      return e.status == 405 ? page.with("Allow", "GET, HEAD, POST") : page;
    } catch (StoreException e) {
      LOG.warn("The console could not use the database", e);
      return problem(
          visit,
          503,
          "The database did not answer",
          (visit.isPost() ? "Your change may or may not have been made. " : "")
              + "Try again in a moment. If it goes on, the application's log has the cause.");
    } catch (IdentityException e) {
      return problem(visit, 409, "That cannot be done", e.getMessage() + " Nothing was changed.");
    } catch (RuntimeException e) {
      LOG.error("The console failed to answer a request", e);
      return problem(visit, 500, "Something went wrong", "The application's log has the cause.");
    }
  }

  private static void guard(Visit visit) {
    if (!List.of("GET", "HEAD", "POST").contains(visit.method())) {
      throw new Refusal(405, "That is no request for a page", "The console takes GET and POST.");
    }
    if (visit.isPost()) {
      visit.requireWriter();
      if (!visit.csrf().accepts(visit.text(CsrfToken.FIELD))) {
        throw new Refusal(
            403,
            "That form has expired",
            "Or it came from another site. Nothing was changed. Go back, reload, and try again.");
      }
    }
  }

  private Reply route(Visit visit) {
    List<String> at = visit.segments();
    // The second segment is always an ID, and the third a verb.
    String id = at.size() > 1 ? at.get(1) : "";
    String verb = at.size() > 2 ? at.get(2) : "";
    return switch (at.isEmpty() ? "" : at.get(0) + "/*".repeat(at.size() - 1)) {
      case "" -> new OverviewPage(map, census, stuck).show(visit);
      case "console.css" -> styles;
      case "icon.svg" -> icon;
      case "search" -> new SearchPage(map).show(visit);
      case "entities/*" -> new EntityPage(map).show(visit, Visit.parse(id, CanonicalId::parse));
      case "entities/*/*" ->
          Corrections.offer(map, visit, Visit.parse(id, CanonicalId::parse), verb);
      case "reviews" -> new ReviewPages(map, visit).list();
      case "reviews/*" -> new ReviewPages(map, visit).show(Visit.parse(id, ReviewId::parse));
      case "reviews/*/*" ->
          new ReviewPages(map, visit).offer(Visit.parse(id, ReviewId::parse), verb);
      case "work" -> new WorkPages(map, visit).list();
      case "work/*" -> new WorkPages(map, visit).show(Visit.parse(id, UUID::fromString));
      case "work/*/*" -> new WorkPages(map, visit).offer(Visit.parse(id, UUID::fromString), verb);
      case "sagas" -> new SagaPages(map, visit).list(stuck);
      case "sagas/*" -> new SagaPages(map, visit).show(Visit.parse(id, SagaId::parse));
      case "sagas/*/*" -> new SagaPages(map, visit).offer(Visit.parse(id, SagaId::parse), verb);
      default -> throw Refusal.noSuchPage();
    };
  }

  private static Reply problem(Visit visit, int status, String title, String advice) {
    return visit.page(status, "problem", new Problem(title, advice));
  }
}
