-- A new store's tables, in format 8. Later scripts follow this one. docs/tables.md explains each.
-- DDL commits by itself, so every statement can be run again after a crash.

-- First, since this table marks the schema as Canonid's.
create table if not exists ${schema}.store_format (version integer primary key, oldest_format integer);

create table if not exists ${schema}.entity (
  id           uuid primary key,
  entity_type  varchar(100) not null,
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
create index if not exists entity_members on ${schema}.entity (survivor_id);

-- "live" and "is_primary" are true or null. Nulls are distinct, so each unique key binds only the
-- rows where its flag is true, and still finds the others.
create table if not exists ${schema}.alias (
  id          uuid primary key,
  entity_type varchar(100) not null,
  system_name varchar(100) not null,
  match_key   varchar(512) not null,
  external_id varchar(512) not null,
  holder_id   uuid not null,
  survivor_id uuid not null,
  is_primary  boolean,
  live        boolean,
  demoted_by  uuid,
  started_at  timestamp(6) with time zone not null,
  ended_at    timestamp(6) with time zone,
  constraint alias_flags check (
    live is not false and is_primary is not false
    and (live is null) = (ended_at is not null)
    and (is_primary is null or live is not null))
);
-- Each holds a look-up's whole answer, so that H2 need not read and decode a page of rows too.
create unique nulls distinct index if not exists alias_one_holder
  on ${schema}.alias (entity_type, system_name, match_key, live) include (survivor_id, external_id);
create unique nulls distinct index if not exists alias_one_primary
  on ${schema}.alias (survivor_id, system_name, is_primary) include (entity_type, external_id);

-- H2 saves every changed page each time that this cache runs out, also in the middle of a transaction.
create sequence if not exists ${schema}.journal_seq cache 10000;

-- "stored_at" is the database's own time, which a sync compares with the time of its extract.
create table if not exists ${schema}.journal (
  entity_id     uuid not null,
  seq           bigint default next value for ${schema}.journal_seq not null,
  feed_position bigint,
  changed_at    timestamp(6) with time zone not null,
  other_id      uuid,
  kind          varchar(30) not null,
  effects       varchar not null,
  actor         varchar(200) not null,
  reason        varchar(2000),
  stored_at     timestamp(6) with time zone default current_timestamp(6),
  primary key (entity_id, seq)
);
create index if not exists journal_feed on ${schema}.journal (feed_position, seq);
create index if not exists journal_other on ${schema}.journal (other_id);
create index if not exists journal_reasons on ${schema}.journal (reason);

create table if not exists ${schema}.feed_head (
  id            integer primary key check (id = 1),
  feed_position bigint not null
);
insert into ${schema}.feed_head select 1, 0
  where not exists (select 1 from ${schema}.feed_head);

create table if not exists ${schema}.apart (
  one_id   uuid not null,
  other_id uuid not null,
  primary key (one_id, other_id)
);

-- "extension" names the dependency that keeps tables of its own beside these, if one does.
create table if not exists ${schema}.rule_set (
  id         integer primary key check (id = 1),
  revision   uuid not null,
  properties varchar not null,
  extension  varchar(200)
);
insert into ${schema}.rule_set (id, revision, properties) select 1, '00000000-0000-0000-0000-000000000000', ''
  where not exists (select 1 from ${schema}.rule_set);

-- "key_check" is a digest under the key, which is never stored.
create table if not exists ${schema}.suppression_key (
  id        integer primary key check (id = 1),
  key_check uuid not null
);

create table if not exists ${schema}.suppression (
  digest      uuid primary key,
  entity_type varchar(100) not null,
  system_name varchar(100) not null,
  entity_id   uuid not null
);
create index if not exists suppression_system on ${schema}.suppression (entity_type, system_name);

create table if not exists ${schema}.suppressed_system (
  entity_type varchar(100) not null,
  system_name varchar(100) not null,
  primary key (entity_type, system_name)
);

create table if not exists ${schema}.suppressed_entity (entity_id uuid primary key);

-- Each writer locks one of these rows, and a change of matching updates them all.
create table if not exists ${schema}.writer_slot (
  id         integer primary key,
  exclusions bigint not null
);
insert into ${schema}.writer_slot select n, 0 from system_range(0, 511) as slots (n)
  where not exists (select 1 from ${schema}.writer_slot where id = n);

-- "match_key" lets a look-up through the view use an index. No view on H2 takes writes.
create or replace view ${schema}.entity_identity as
  select survivor_id as canonical_id, entity_type, system_name, external_id, match_key
  from ${schema}.alias
  where live = true;

create view if not exists ${schema}.entity_survivor as
  select id as canonical_id, survivor_id
  from ${schema}.entity
  where not erased;

create view if not exists ${schema}.entity_primary as
  select survivor_id as canonical_id, entity_type, system_name, external_id
  from ${schema}.alias
  where is_primary = true;

-- An extension replaces these views. They tell a process that lacks it which survivors it must not
-- change, and for which systems it must not change the matching.
create view if not exists ${schema}.extension_entity as select cast(null as uuid) as id where false;
create view if not exists ${schema}.extension_system as
  select cast(null as varchar(100)) as entity_type, cast(null as varchar(100)) as system_name where false;

-- Its mark changes when an extension erases data, which must then leave the file.
create view if not exists ${schema}.extension_erasure as select cast(0 as bigint) as mark;

insert into ${schema}.store_format (version, oldest_format) select 8, 8
  where not exists (select 1 from ${schema}.store_format where version = 8);
