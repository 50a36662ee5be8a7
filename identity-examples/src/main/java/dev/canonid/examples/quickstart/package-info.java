/** The first example to read: register, alias, translate and merge. */
@NullMarked
package dev.canonid.examples.quickstart;

import org.jspecify.annotations.NullMarked;
