/**
 * The engine behind {@link dev.canonid.spi.Engine}. Nothing here or below is API: any release may
 * change it. This package hands each call of a steward to the one below that knows what it means.
 */
@NullMarked
package dev.canonid.internal;

import org.jspecify.annotations.NullMarked;
