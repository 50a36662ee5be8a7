/** A checkout across four services, as a saga. */
@NullMarked
package dev.canonid.examples.saga;

import org.jspecify.annotations.NullMarked;
