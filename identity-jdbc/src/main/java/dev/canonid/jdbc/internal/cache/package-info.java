/** The look-up cache. Not API: any release may change it. */
@NullMarked
package dev.canonid.jdbc.internal.cache;

import org.jspecify.annotations.NullMarked;
