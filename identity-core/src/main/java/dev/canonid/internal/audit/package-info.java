/** The reads that explain the map: merge trees, history, past holders and the export. */
@NullMarked
package dev.canonid.internal.audit;

import org.jspecify.annotations.NullMarked;
