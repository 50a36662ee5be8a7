/** What the templates show, and the templates as compiled. Not API. */
@NullMarked
package dev.canonid.console.internal.view;

import org.jspecify.annotations.NullMarked;
