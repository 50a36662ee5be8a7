-- The ID map. docs/tables.md explains each table.

create table ${schema}.entity (
  id           uuid primary key,
  entity_type  varchar(100) collate "C" not null,
  survivor_id  uuid not null,
  parent_id    uuid,
  merge_stamp  uuid,
  merged_at    timestamp(6) with time zone,
  created_at   timestamp(6) with time zone not null,
  split_from   uuid,
  erased       boolean not null,
  version      bigint not null,
  alias_count  integer not null,
  member_count integer not null,
  constraint entity_edge_whole
    check ((parent_id is null) = (merge_stamp is null) and (parent_id is null) = (merged_at is null))
);
create index entity_members on ${schema}.entity (survivor_id) where survivor_id <> id;

-- "live" and "is_primary" are true or null. Nulls are distinct, so each unique key binds only the
-- rows where its flag is true, and still finds the others.
create table ${schema}.alias (
  id          uuid primary key,
  entity_type varchar(100) collate "C" not null,
  system_name varchar(100) collate "C" not null,
  match_key   varchar(512) collate "C" not null,
  external_id varchar(512) collate "C" not null,
  holder_id   uuid not null,
  survivor_id uuid not null,
  is_primary  boolean,
  live        boolean,
  demoted_by  uuid,
  started_at  timestamp(6) with time zone not null,
  ended_at    timestamp(6) with time zone,
  -- Keys differ early in this order, and a look-up needs no visit to the table.
  constraint alias_one_holder unique (system_name, match_key, entity_type, live)
    include (survivor_id, external_id),
  constraint alias_one_primary unique (survivor_id, system_name, is_primary),
  constraint alias_flags check (
    live is not false and is_primary is not false
    and (live is null) = (ended_at is not null)
    and (is_primary is null or live is not null))
);

create sequence ${schema}.journal_seq;

create table ${schema}.journal (
  entity_id     uuid not null,
  seq           bigint default nextval('${schema}.journal_seq') not null,
  feed_position bigint,
  changed_at    timestamp(6) with time zone not null,
  other_id      uuid,
  kind          varchar(30) not null,
  effects       varchar not null,
  actor         varchar(200) not null,
  reason        varchar(2000),
  primary key (entity_id, seq)
);
create index journal_feed on ${schema}.journal (feed_position, seq);
create index journal_other on ${schema}.journal (other_id) where other_id is not null;

create table ${schema}.feed_head (
  id            integer primary key check (id = 1),
  feed_position bigint not null
);
insert into ${schema}.feed_head values (1, 0);

create table ${schema}.apart (
  one_id   uuid not null,
  other_id uuid not null,
  primary key (one_id, other_id)
);

create table ${schema}.rule_set (
  id         integer primary key check (id = 1),
  revision   uuid not null,
  properties varchar not null
);
insert into ${schema}.rule_set values (1, '00000000-0000-0000-0000-000000000000', '');

create view ${schema}.entity_identity as
  select survivor_id as canonical_id, entity_type, system_name, external_id
  from ${schema}.alias
  where live = true;

create table ${schema}.store_format (version integer primary key);
insert into ${schema}.store_format values (1);
