/** Public only for a service loader. Not API: it may change in any release. */
@NullMarked
package dev.canonid.spring.internal;

import org.jspecify.annotations.NullMarked;
