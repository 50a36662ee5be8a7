/** Brings the map in line with a table that is the whole truth about some systems. */
@NullMarked
package dev.canonid.internal.sync;

import org.jspecify.annotations.NullMarked;
