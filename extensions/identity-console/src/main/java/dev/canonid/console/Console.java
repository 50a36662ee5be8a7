package dev.canonid.console;

import static java.util.Objects.requireNonNull;

import dev.canonid.console.internal.CsrfToken;
import dev.canonid.console.internal.PageRequest;
import dev.canonid.console.internal.PageResponse;
import dev.canonid.console.internal.Router;
import dev.canonid.jdbc.JdbcIdentities;

/**
 * The console's pages, for a host that has its own web server and knows who its users are.
 * Thread-safe: make one for each map, and share it.
 *
 * <p>It keeps no session, so any node can answer any request. It starts one thread, for as long as
 * it takes to count the map after someone has opened the overview.
 *
 * <p>A change checks its preview and writes in one transaction. It commits together with a receipt
 * for its form, so a form that is sent twice is carried out once, on any node. The receipt is a
 * finished piece of work of the kind {@code console:form}, and is purged with other finished work.
 *
 * <p>The content security policy loads nothing but the console's style sheet and icon. It does not
 * limit where a form leads, so that an expired session can reach a login page elsewhere.
 */
public final class Console {
  private final Router site;

  private Console(JdbcIdentities identities) {
    this.site = new Router(identities);
  }

  public static Console of(JdbcIdentities identities) {
    return new Console(requireNonNull(identities, "identities"));
  }

  /**
   * Answers a request; a failure becomes a page that explains it. A request without a user is
   * refused. So is a write by a user who may not write, or without the CSRF token of its form.
   */
  public ConsoleResponse handle(ConsoleRequest request) {
    ConsoleUser user = request.user;
    if (user == null) {
      return new ConsoleResponse(
          PageResponse.denied(
              403, "You may not use this console", "Sign in, or ask an administrator for access."));
    }
    return new ConsoleResponse(
        site.answer(
            new PageRequest(
                request.method,
                request.mount,
                request.path,
                request.parameters,
                new CsrfToken(request.headers, request.mount, request.secure),
                request.formFields,
                user.name(),
                user.mayWrite())));
  }
}
