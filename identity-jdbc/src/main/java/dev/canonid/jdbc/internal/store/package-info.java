/** The map's tables, as the engine's store. Not API: any release may change it. */
@NullMarked
package dev.canonid.jdbc.internal.store;

import org.jspecify.annotations.NullMarked;
