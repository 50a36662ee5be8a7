/** What the demos' make-believe systems are made of: a database file and an HTTP server each. */
@NullMarked
package dev.canonid.examples.support;

import org.jspecify.annotations.NullMarked;
