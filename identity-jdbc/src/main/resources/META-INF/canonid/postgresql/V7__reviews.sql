-- Reviews, and the record of what operators did to work. docs/tables.md explains the tables.

-- "one_id" and "other_id" are survivors. They follow merges until the review is closed.
create table ${schema}.review (
  id          uuid primary key,
  entity_type varchar(100) collate "C" not null,
  one_id      uuid not null,
  other_id    uuid not null,
  status      varchar(10) collate "C" not null,
  opened_at   timestamp(6) with time zone not null,
  closed_at   timestamp(6) with time zone,
  joined_to   uuid,
  actor       varchar(200),
  reason      varchar(2000)
);
create index review_one on ${schema}.review (one_id);
create index review_other on ${schema}.review (other_id);

-- The queue, which stays small however many reviews have been answered.
create table ${schema}.review_open (
  review_id uuid primary key,
  low_id    uuid not null,
  high_id   uuid not null,
  constraint review_one_a_pair unique (low_id, high_id)
);
create index review_open_high on ${schema}.review_open (high_id);

-- A ground names two IDs as they were proposed, or one ID and the tenure of the alias that it claims.
create table ${schema}.review_ground (
  id          uuid primary key,
  review_id   uuid not null,
  one_id      uuid not null,
  other_id    uuid,
  tenure_id   uuid,
  proposed_at timestamp(6) with time zone not null,
  actor       varchar(200) not null,
  reason      varchar(2000) not null
);
create index review_ground_review on ${schema}.review_ground (review_id);

-- "subject_id" is a piece of work or a saga.
create table ${schema}.operator_action (
  id         uuid primary key,
  subject_id uuid not null,
  entity_id  uuid,
  kind       varchar(10) collate "C" not null,
  acted_at   timestamp(6) with time zone not null,
  actor      varchar(200) not null,
  reason     varchar(2000)
);
create index operator_action_subject on ${schema}.operator_action (subject_id);
create index operator_action_reasons on ${schema}.operator_action (entity_id) where reason is not null;

-- Pages the work that a person looks through. Work that succeeds at once never enters it.
create index work_at_rest on ${schema}.work (state, created_at, id)
  where state in ('PARKED', 'WAITING', 'UNKNOWN', 'LATE', 'DEAD');

insert into ${schema}.store_format values (7);
