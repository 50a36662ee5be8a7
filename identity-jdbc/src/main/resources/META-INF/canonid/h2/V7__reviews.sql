-- Reviews, and the record of what operators did to work. docs/tables.md explains the tables.
-- H2 commits DDL at once, so every statement can be run again after a crash.

-- "one_id" and "other_id" are survivors. They follow merges until the review is closed.
create table if not exists ${schema}.review (
  id          uuid primary key,
  entity_type varchar(100) not null,
  one_id      uuid not null,
  other_id    uuid not null,
  status      varchar(10) not null,
  opened_at   timestamp(6) with time zone not null,
  closed_at   timestamp(6) with time zone,
  joined_to   uuid,
  actor       varchar(200),
  reason      varchar(2000)
);
create index if not exists review_one on ${schema}.review (one_id);
create index if not exists review_other on ${schema}.review (other_id);

-- The queue, which stays small however many reviews have been answered.
create table if not exists ${schema}.review_open (
  review_id uuid primary key,
  low_id    uuid not null,
  high_id   uuid not null,
  constraint review_one_a_pair unique (low_id, high_id)
);
create index if not exists review_open_high on ${schema}.review_open (high_id);

-- A ground names two IDs as they were proposed, or one ID and the tenure of the alias that it claims.
create table if not exists ${schema}.review_ground (
  id          uuid primary key,
  review_id   uuid not null,
  one_id      uuid not null,
  other_id    uuid,
  tenure_id   uuid,
  proposed_at timestamp(6) with time zone not null,
  actor       varchar(200) not null,
  reason      varchar(2000) not null
);
create index if not exists review_ground_review on ${schema}.review_ground (review_id);

-- "subject_id" is a piece of work or a saga.
create table if not exists ${schema}.operator_action (
  id         uuid primary key,
  subject_id uuid not null,
  entity_id  uuid,
  kind       varchar(10) not null,
  acted_at   timestamp(6) with time zone not null,
  actor      varchar(200) not null,
  reason     varchar(2000)
);
create index if not exists operator_action_subject on ${schema}.operator_action (subject_id);
create index if not exists operator_action_reasons on ${schema}.operator_action (entity_id);

insert into ${schema}.store_format select 7
  where not exists (select 1 from ${schema}.store_format where version = 7);
