/** Puts a map together from the packages below this one. Not API: any release may change it. */
@NullMarked
package dev.canonid.jdbc.internal;

import org.jspecify.annotations.NullMarked;
