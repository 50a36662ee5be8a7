/** MySQL and MariaDB, which differ in little that the library needs. */
@NullMarked
package dev.canonid.jdbc.internal.dialect.mysql;

import org.jspecify.annotations.NullMarked;
