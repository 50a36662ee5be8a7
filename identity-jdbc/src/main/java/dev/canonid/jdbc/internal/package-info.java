/**
 * Transactions, dialects and migrations. These types are public only so that the library's other
 * packages can reach them; any release may change them.
 */
@NullMarked
package dev.canonid.jdbc.internal;

import org.jspecify.annotations.NullMarked;
