/**
 * The work table, as the kit's features share it. Not API: anything here may change in any release.
 */
@NullMarked
package dev.canonid.jdbc.work.internal;

import org.jspecify.annotations.NullMarked;
