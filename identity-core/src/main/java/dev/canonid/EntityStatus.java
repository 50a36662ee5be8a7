package dev.canonid;

/** What the map knows of a canonical ID. */
public enum EntityStatus {
  /** Neither issued nor adopted here. */
  UNKNOWN,
  /** It resolves to itself. */
  LIVE,
  /** It resolves to another ID, its survivor. */
  MERGED,
  /** It resolves to nothing, for good. */
  ERASED
}
