/** What each write means, one class to an operation. */
@NullMarked
package dev.canonid.internal.write;

import org.jspecify.annotations.NullMarked;
