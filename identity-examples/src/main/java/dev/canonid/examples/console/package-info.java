/** A shop's map with a past, open reviews and stuck work, on which to try the console. */
@NullMarked
package dev.canonid.examples.console;

import org.jspecify.annotations.NullMarked;
