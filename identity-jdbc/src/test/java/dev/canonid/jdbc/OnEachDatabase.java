package dev.canonid.jdbc;

import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests on every database. */
@ParameterizedClass
@EnumSource(TestDatabase.class)
abstract class OnEachDatabase extends OnADatabase {}
