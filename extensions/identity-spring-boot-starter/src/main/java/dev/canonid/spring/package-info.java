/**
 * Spring Boot's auto-configuration of the map. An application needs these classes only to exclude
 * one, or to order its own after it.
 */
@NullMarked
package dev.canonid.spring;

import org.jspecify.annotations.NullMarked;
