/**
 * Three systems on one bus, with duplicated and reordered messages and a legacy API that loses
 * replies. {@code BillingAdapter} is the part to copy.
 */
@NullMarked
package dev.canonid.examples.orders;

import org.jspecify.annotations.NullMarked;
