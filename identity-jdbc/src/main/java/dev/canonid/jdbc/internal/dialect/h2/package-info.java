/** Everything that is particular to H2. Not API: any release may change it. */
@NullMarked
package dev.canonid.jdbc.internal.dialect.h2;

import org.jspecify.annotations.NullMarked;
