/** Finds broken invariants, and rebuilds what is derived. */
@NullMarked
package dev.canonid.internal.verify;

import org.jspecify.annotations.NullMarked;
