/** Translation at the edge of one legacy system. */
@NullMarked
package dev.canonid.adapter;

import org.jspecify.annotations.NullMarked;
