/** The commands that run the demos. */
@NullMarked
package dev.canonid.cli.demo;

import org.jspecify.annotations.NullMarked;
