/** Loads a cross-reference table: its batches, and what each row means. */
@NullMarked
package dev.canonid.internal.load;

import org.jspecify.annotations.NullMarked;
