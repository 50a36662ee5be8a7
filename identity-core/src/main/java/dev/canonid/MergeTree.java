package dev.canonid;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entity with all that was merged into it: why several IDs are one. */
public final class MergeTree {
  /** One canonical ID in the tree. */
  public static final class Member {
    private final CanonicalId id;
    private final @Nullable CanonicalId mergedInto;
    private final @Nullable Instant mergedAt;
    private final List<Tenure> tenures;

    public Member(
        CanonicalId id,
        @Nullable CanonicalId mergedInto,
        @Nullable Instant mergedAt,
        List<Tenure> tenures) {
      this.id = id;
      this.mergedInto = mergedInto;
      this.mergedAt = mergedAt;
      this.tenures = List.copyOf(tenures);
    }

    /** Its own ID. */
    public CanonicalId id() {
      return id;
    }

    /** The upper end of its merge edge. Empty for the survivor. */
    public Optional<CanonicalId> mergedInto() {
      return Optional.ofNullable(mergedInto);
    }

    /** When that edge was made. */
    public Optional<Instant> mergedAt() {
      return Optional.ofNullable(mergedAt);
    }

    /** The aliases attached through this ID, retired ones too, by system. */
    public List<Tenure> tenures() {
      return tenures;
    }

    @Override
    public String toString() {
      return "Member[id=%s, mergedInto=%s, mergedAt=%s, tenures=%s]"
          .formatted(id, mergedInto, mergedAt, tenures);
    }
  }

  private final EntityType entityType;
  private final List<Member> members;
  private final Set<CanonicalId> keptApartFrom;

  public MergeTree(EntityType entityType, List<Member> members, Set<CanonicalId> keptApartFrom) {
    this.entityType = entityType;
    this.members = List.copyOf(members);
    this.keptApartFrom = Set.copyOf(keptApartFrom);
  }

  /** The type of every member. */
  public EntityType entityType() {
    return entityType;
  }

  /** The survivor first, then the others in the order in which they were merged. */
  public List<Member> members() {
    return members;
  }

  /** The IDs that a steward declared to be other entities. */
  public Set<CanonicalId> keptApartFrom() {
    return keptApartFrom;
  }

  /** The ID that every member resolves to. */
  public CanonicalId survivor() {
    return members.get(0).id();
  }

  @Override
  public String toString() {
    return "MergeTree[entityType=%s, members=%s, keptApartFrom=%s]"
        .formatted(entityType, members, keptApartFrom);
  }
}
