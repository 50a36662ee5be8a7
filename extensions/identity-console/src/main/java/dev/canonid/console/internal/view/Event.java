package dev.canonid.console.internal.view;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Something that someone did, as a line of a history. */
public record Event(String actor, Phrase what, @Nullable String reason, Instant at) {}
