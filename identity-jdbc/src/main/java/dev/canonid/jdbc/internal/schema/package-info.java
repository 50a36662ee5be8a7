/** Creates, upgrades and copies the tables. Not API: any release may change it. */
@NullMarked
package dev.canonid.jdbc.internal.schema;

import org.jspecify.annotations.NullMarked;
