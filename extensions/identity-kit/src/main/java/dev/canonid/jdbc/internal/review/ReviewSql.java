package dev.canonid.jdbc.internal.review;

import dev.canonid.CanonicalId;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.sqlobject.statement.SqlBatch;
import org.jdbi.v3.sqlobject.statement.SqlQuery;
import org.jdbi.v3.sqlobject.statement.SqlUpdate;
import org.jspecify.annotations.Nullable;

/** The plain statements on the review tables. */
public interface ReviewSql {
  @SqlQuery(
      "select review_id from ${schema}.review_open where review_id > :last order by review_id limit :rows")
  List<UUID> openAfter(UUID last, int rows);

  @SqlQuery(
      "select id from ${schema}.review where id > :last and closed_at <= :closedBy order by id limit :rows")
  List<UUID> closedAfter(UUID last, Instant closedBy, int rows);

  @SqlQuery(
      "select id from ${schema}.review where closed_at <= :time and (closed_at < :time or id < :id) order by closed_at desc, id desc limit :rows")
  List<UUID> closedBefore(Instant time, UUID id, int rows);

  @SqlQuery(
      "select g.review_id from ${schema}.work w join ${schema}.review_ground g on g.id = w.wait_entity where w.id = :work and w.finished_at is null")
  List<UUID> awaitedBy(UUID work);

  @SqlQuery("select holder_id from ${schema}.alias where id = :tenure")
  UUID holderOf(UUID tenure);

  @SqlUpdate("update ${schema}.review set joined_to = :next where id = :id")
  void continueIn(UUID id, UUID next);

  @SqlUpdate("update ${schema}.review_ground set tenure_id = :tenure where id = :id")
  void claimTenure(UUID id, UUID tenure);

  @SqlQuery("select count(*) from ${schema}.review_open")
  long countOpen();

  @SqlQuery("select review_id from ${schema}.review_open where low_id = :low and high_id = :high")
  Optional<UUID> openFor(CanonicalId low, CanonicalId high);

  @SqlQuery("select review_id from ${schema}.review_ground where id = :ground")
  Optional<UUID> reviewOf(UUID ground);

  @SqlUpdate(
      """
      insert into ${schema}.review (id, entity_type, one_id, other_id, status, opened_at)
      values (:id, :type, :one, :other, 'OPEN', :at)""")
  void insert(UUID id, String type, CanonicalId one, CanonicalId other, Instant at);

  @SqlUpdate("update ${schema}.review set one_id = :one, other_id = :other where id = :id")
  void move(UUID id, CanonicalId one, CanonicalId other);

  @SqlUpdate(
      """
      update ${schema}.review
      set status = :status, joined_to = :joinedTo, actor = :actor, reason = :reason, closed_at = :at
      where id = :id""")
  void close(
      UUID id,
      String status,
      @Nullable UUID joinedTo,
      String actor,
      @Nullable String reason,
      Instant at);

  @SqlUpdate("delete from ${schema}.review_open where review_id = :id")
  void dequeue(UUID id);

  @SqlUpdate(
      """
      insert into ${schema}.review_ground (id, review_id, one_id, other_id, tenure_id, actor, reason, proposed_at)
      values (:id, :review, :one, :other, :tenure, :actor, :reason, :at)""")
  void insertGround(
      UUID id,
      UUID review,
      CanonicalId one,
      @Nullable CanonicalId other,
      @Nullable UUID tenure,
      String actor,
      String reason,
      Instant at);

  @SqlBatch(
      value = "update ${schema}.review_ground set review_id = :review where id = :id",
      transactional = false)
  void moveGrounds(List<UUID> id, UUID review);

  @SqlBatch(
      value = "delete from ${schema}.review_ground where review_id = :id",
      transactional = false)
  void deleteGrounds(List<UUID> id);

  @SqlBatch(value = "delete from ${schema}.review where id = :id", transactional = false)
  int[] delete(List<UUID> id);
}
