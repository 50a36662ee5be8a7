-- Reviews, and the record of what operators did to work. docs/tables.md explains the tables.

-- "one_id" and "other_id" are survivors. They follow merges until the review is closed.
create table if not exists ${schema}.review (
  id          char(36) primary key,
  entity_type varchar(100) not null,
  one_id      char(36) not null,
  other_id    char(36) not null,
  status      varchar(10) not null,
  opened_at   datetime(6) not null,
  closed_at   datetime(6),
  joined_to   char(36),
  actor       varchar(200),
  reason      varchar(2000),
  index review_one (one_id),
  index review_other (other_id)
) ${options};

-- The queue, which stays small however many reviews have been answered.
create table if not exists ${schema}.review_open (
  review_id char(36) primary key,
  low_id    char(36) not null,
  high_id   char(36) not null,
  constraint review_one_a_pair unique (low_id, high_id),
  index review_open_high (high_id)
) ${options};

-- A ground names two IDs as they were proposed, or one ID and the tenure of the alias that it claims.
create table if not exists ${schema}.review_ground (
  id          char(36) primary key,
  review_id   char(36) not null,
  one_id      char(36) not null,
  other_id    char(36),
  tenure_id   char(36),
  proposed_at datetime(6) not null,
  actor       varchar(200) not null,
  reason      varchar(2000) not null,
  index review_ground_review (review_id)
) ${options};

-- "subject_id" is a piece of work or a saga.
create table if not exists ${schema}.operator_action (
  id         char(36) primary key,
  subject_id char(36) not null,
  entity_id  char(36),
  kind       varchar(10) not null,
  acted_at   datetime(6) not null,
  actor      varchar(200) not null,
  reason     varchar(2000),
  index operator_action_subject (subject_id),
  index operator_action_reasons (entity_id)
) ${options};

insert into ${schema}.store_format values (7) on duplicate key update version = version;
