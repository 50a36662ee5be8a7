/** Connections, transactions and the library's own pool. Not API: any release may change it. */
@NullMarked
package dev.canonid.jdbc.internal.db;

import org.jspecify.annotations.NullMarked;
