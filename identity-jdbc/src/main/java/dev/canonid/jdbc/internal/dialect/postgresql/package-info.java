/** Everything that is particular to PostgreSQL. Not API: any release may change it. */
@NullMarked
package dev.canonid.jdbc.internal.dialect.postgresql;

import org.jspecify.annotations.NullMarked;
