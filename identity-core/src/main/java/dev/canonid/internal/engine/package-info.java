/** A write being planned: its context, draft, locks and rules. It knows no single operation. */
@NullMarked
package dev.canonid.internal.engine;

import org.jspecify.annotations.NullMarked;
