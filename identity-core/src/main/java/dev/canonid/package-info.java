/**
 * One canonical ID for a business entity, with each system's own ID as an alias. Start at {@link
 * dev.canonid.Identities}.
 */
@NullMarked
package dev.canonid;

import org.jspecify.annotations.NullMarked;
