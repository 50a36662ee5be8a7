/** What the map's writes do to sagas. Not API: any release may change it. */
@NullMarked
package dev.canonid.jdbc.internal.saga;

import org.jspecify.annotations.NullMarked;
