/** Guards, routes and pages. Not API: it may change in any release. */
@NullMarked
package dev.canonid.console.internal;

import org.jspecify.annotations.NullMarked;
