/** What the adapter kit needs beyond the API. It is exported to {@code dev.canonid.jdbc} alone. */
@NullMarked
package dev.canonid.internal.kit;

import org.jspecify.annotations.NullMarked;
