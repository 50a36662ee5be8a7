package dev.canonid.jdbc;

import java.util.concurrent.atomic.LongAdder;

/** What all views of one map have done, for {@link IdentityMetrics}. */
final class Counters {
  final LongAdder lookups = new LongAdder();
  final LongAdder cacheHits = new LongAdder();
  final LongAdder cacheMisses = new LongAdder();
  final LongAdder conflicts = new LongAdder();
}
