/**
 * For authors of stores. The {@link dev.canonid.spi.Engine} decides what each operation means, and
 * an {@link dev.canonid.spi.IdentityStore} keeps the rows. The contract suite in this module's
 * test-jar tells whether a store is right.
 */
@NullMarked
package dev.canonid.spi;

import org.jspecify.annotations.NullMarked;
