package dev.canonid.jdbc.internal.cache;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** A set of the journal's sequence numbers, at one bit each. Not thread-safe. */
public final class SequenceSet {
  private static final int BLOCK_BITS = 1 << 16;

  /** In blocks, since a sequence may have made a long jump. */
  private final Map<Long, BitSet> blocks = new HashMap<>();

  private long size;
  private long highestAdded;

  /** Returns false if the set had the number already. */
  public boolean add(long sequence) {
    BitSet block = blocks.computeIfAbsent(sequence / BLOCK_BITS, any -> new BitSet());
    if (block.get(bitOf(sequence))) {
      return false;
    }
    block.set(bitOf(sequence));
    size++;
    highestAdded = Math.max(highestAdded, sequence);
    return true;
  }

  public boolean contains(long sequence) {
    BitSet block = blocks.get(sequence / BLOCK_BITS);
    return block != null && block.get(bitOf(sequence));
  }

  /** Returns false if the set lacked the number. */
  boolean remove(long sequence) {
    if (!contains(sequence)) {
      return false;
    }
    blocks.computeIfPresent(
        sequence / BLOCK_BITS,
        (any, block) -> {
          block.clear(bitOf(sequence));
          return block.isEmpty() ? null : block;
        });
    size--;
    return true;
  }

  long size() {
    return size;
  }

  /** Returns the highest number that the set has ever had, or 0. */
  long highestAdded() {
    return highestAdded;
  }

  SequenceSet copy() {
    SequenceSet copy = new SequenceSet();
    blocks.forEach((number, block) -> copy.blocks.put(number, (BitSet) block.clone()));
    copy.size = size;
    copy.highestAdded = highestAdded;
    return copy;
  }

  private static int bitOf(long sequence) {
    return (int) (sequence % BLOCK_BITS);
  }
}
