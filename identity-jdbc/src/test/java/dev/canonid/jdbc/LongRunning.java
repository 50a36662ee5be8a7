package dev.canonid.jdbc;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Marks tests that wait out real time limits, kill processes, fill large tables or repeat a suite
 * on other settings. {@code mvn verify} reports them as skipped, and {@code .ci/run} runs them.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@Tag("long")
@EnabledIfSystemProperty(
    named = "long",
    matches = "true",
    disabledReason = "takes long: add -Dlong, as .ci/run does")
public @interface LongRunning {}
