-- The ID map. docs/tables.md explains each table. IDs are lower-case text, and times are in UTC.
-- DDL commits by itself, so every statement can be run again after a crash.

-- First, since this table marks the database as Canonid's.
create table if not exists ${schema}.store_format (version integer primary key) ${options};

create table if not exists ${schema}.entity (
  id           char(36) primary key,
  entity_type  varchar(100) not null,
  survivor_id  char(36) not null,
  parent_id    char(36),
  merge_stamp  char(36),
  merged_at    datetime(6),
  created_at   datetime(6) not null,
  split_from   char(36),
  erased       boolean not null,
  version      bigint not null,
  alias_count  integer not null,
  member_count integer not null,
  -- Raised by reviews and two-way sync, so that a writer with an older snapshot notices them.
  touches      bigint default 0 not null invisible,
  index entity_members (survivor_id),
  constraint entity_edge_whole
    check ((parent_id is null) = (merge_stamp is null) and (parent_id is null) = (merged_at is null))
) ${options};

-- "live" and "is_primary" are true or null. Nulls are distinct, so each unique key binds only the
-- rows where its flag is true, and still finds the others.
create table if not exists ${schema}.alias (
  id          char(36) primary key,
  entity_type varchar(100) not null,
  system_name varchar(100) not null,
  match_key   varchar(512) not null,
  external_id varchar(512) not null,
  holder_id   char(36) not null,
  survivor_id char(36) not null,
  is_primary  boolean,
  live        boolean,
  demoted_by  char(36),
  started_at  datetime(6) not null,
  ended_at    datetime(6),
  constraint alias_one_holder unique (system_name, match_key, entity_type, live),
  constraint alias_one_primary unique (survivor_id, system_name, is_primary),
  constraint alias_flags check (
    coalesce(live, 1) = 1 and coalesce(is_primary, 1) = 1
    and (live is null) = (ended_at is not null)
    and (is_primary is null or live is not null))
) ${options};

create table if not exists ${schema}.journal (
  entity_id     char(36) not null,
  seq           bigint auto_increment primary key,
  feed_position bigint,
  changed_at    datetime(6) not null,
  other_id      char(36),
  kind          varchar(30) not null,
  effects       longtext not null,
  actor         varchar(200) not null,
  reason        varchar(2000),
  index journal_entity (entity_id),
  index journal_feed (feed_position, seq),
  index journal_other (other_id)
) ${options};

create table if not exists ${schema}.feed_head (
  id            integer primary key check (id = 1),
  feed_position bigint not null
) ${options};
insert into ${schema}.feed_head values (1, 0) on duplicate key update id = id;

create table if not exists ${schema}.apart (
  one_id   char(36) not null,
  other_id char(36) not null,
  primary key (one_id, other_id)
) ${options};

create table if not exists ${schema}.rule_set (
  id         integer primary key check (id = 1),
  revision   char(36) not null,
  properties longtext not null
) ${options};
insert into ${schema}.rule_set values (1, '00000000-0000-0000-0000-000000000000', '')
  on duplicate key update id = id;

create or replace view ${schema}.entity_identity as
  select survivor_id as canonical_id, entity_type, system_name, external_id
  from ${schema}.alias
  where live = true;

insert into ${schema}.store_format values (1) on duplicate key update version = version;
