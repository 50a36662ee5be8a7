/**
 * What the library asks of a database, with one package below this for each database. Not API: any
 * release may change it.
 */
@NullMarked
package dev.canonid.jdbc.internal.dialect;

import org.jspecify.annotations.NullMarked;
