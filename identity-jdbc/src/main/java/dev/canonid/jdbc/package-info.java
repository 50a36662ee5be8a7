/** The map on H2 and PostgreSQL. Start at {@link dev.canonid.jdbc.JdbcIdentities}. */
@NullMarked
package dev.canonid.jdbc;

import org.jspecify.annotations.NullMarked;
