/** Reads a table as people save it, and turns its rows into the loader's. */
@NullMarked
package dev.canonid.cli.table;

import org.jspecify.annotations.NullMarked;
