package dev.canonid.internal.sync;

import dev.canonid.SyncChange;
import java.util.ArrayList;
import java.util.List;

/** What came of settling entities that trade with each other. */
final class Outcome {
  final List<SyncChange> changes = new ArrayList<>();
  final List<Problems.Snag> snags = new ArrayList<>();
  long entitiesCreated;
  long rowsSuppressed;

  boolean isBlocked() {
    return snags.stream().anyMatch(Problems.Snag::blocks);
  }
}
