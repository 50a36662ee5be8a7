/** A shop on Axon Framework takes payments through a partner that answers now, later or never. */
@NullMarked
package dev.canonid.examples.payment;

import org.jspecify.annotations.NullMarked;
