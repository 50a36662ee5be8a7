/**
 * Web pages for a steward. {@link dev.canonid.console.ConsoleServer} serves them on this machine,
 * and {@link dev.canonid.console.Console} in any web framework.
 */
@NullMarked
package dev.canonid.console;

import org.jspecify.annotations.NullMarked;
