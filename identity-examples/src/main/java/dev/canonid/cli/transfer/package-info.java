/** {@code import} and {@code export}. */
@NullMarked
package dev.canonid.cli.transfer;

import org.jspecify.annotations.NullMarked;
