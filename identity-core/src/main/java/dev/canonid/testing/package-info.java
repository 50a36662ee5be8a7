/** The map without a database, for unit tests. */
@NullMarked
package dev.canonid.testing;

import org.jspecify.annotations.NullMarked;
