-- A new store's tables, in format 8. Later scripts follow this one. docs/tables.md explains each.
-- IDs are lower-case text, and times are in UTC.
-- DDL commits by itself, so every statement can be run again after a crash.

-- First, since this table marks the schema as Canonid's.
create table if not exists ${schema}.store_format (version integer primary key, oldest_format integer invisible) ${options};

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
-- When a key is given up and taken again, InnoDB's check for duplicates also locks the next entry
-- of the index. The flags descend so that this is the row which gave it up, and not a stranger's.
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
  constraint alias_one_holder unique (system_name, match_key, entity_type, live desc),
  constraint alias_one_primary unique (survivor_id, system_name, is_primary desc),
  constraint alias_flags check (
    coalesce(live, 1) = 1 and coalesce(is_primary, 1) = 1
    and (live is null) = (ended_at is not null)
    and (is_primary is null or live is not null))
) ${options};

-- "stored_at" is the database's own time, which a sync compares with the time of its extract.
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
  stored_at     datetime(6) default (utc_timestamp(6)),
  index journal_entity (entity_id),
  index journal_feed (feed_position, seq),
  index journal_other (other_id),
  index journal_reasons (reason(1))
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

-- "extension" names the dependency that keeps tables of its own beside these, if one does.
create table if not exists ${schema}.rule_set (
  id         integer primary key check (id = 1),
  revision   char(36) not null,
  properties longtext not null,
  extension  varchar(200)
) ${options};
insert into ${schema}.rule_set (id, revision, properties) values (1, '00000000-0000-0000-0000-000000000000', '')
  on duplicate key update id = id;

-- "key_check" is a digest under the key, which is never stored.
create table if not exists ${schema}.suppression_key (
  id        integer primary key check (id = 1),
  key_check char(36) not null
) ${options};

create table if not exists ${schema}.suppression (
  digest      char(36) primary key,
  entity_type varchar(100) not null,
  system_name varchar(100) not null,
  entity_id   char(36) not null,
  index suppression_system (entity_type, system_name)
) ${options};

create table if not exists ${schema}.suppressed_system (
  entity_type varchar(100) not null,
  system_name varchar(100) not null,
  primary key (entity_type, system_name)
) ${options};

create table if not exists ${schema}.suppressed_entity (entity_id char(36) primary key) ${options};

-- The library adds journal entries through this view, which lacks the auto_increment column. An
-- insert into the table itself would change the application's LAST_INSERT_ID().
create or replace sql security invoker view ${schema}.journal_input as
  select entity_id, changed_at, other_id, kind, effects, actor, reason, feed_position from ${schema}.journal;

-- The three views below read with the rights of their definer, the account that runs this script.
-- They stop working if that account is dropped. Use an account that will stay, or run this script
-- again as another. The library itself does not read them.
-- A view that selects straight from one table would take writes, which the journal would miss.
-- One that selects from a subquery refuses them, and is read by the same plan.
create or replace view ${schema}.entity_identity as select * from (
  select survivor_id as canonical_id, entity_type, system_name, external_id, match_key
  from ${schema}.alias
  where live = true) as live_alias;

create or replace view ${schema}.entity_primary as select * from (
  select survivor_id as canonical_id, entity_type, system_name, external_id
  from ${schema}.alias
  where is_primary = true) as primary_alias;

create or replace view ${schema}.entity_survivor as select * from (
  select id as canonical_id, survivor_id
  from ${schema}.entity
  where not erased) as known_entity;

-- An extension replaces these views. They tell a process that lacks it which survivors it must not
-- change, and for which systems it must not change the matching.
-- If this script is run again, it must leave the views of an extension as they are.
set @canonid_ddl = if((select extension from ${schema}.rule_set) is not null, 'do 0',
  'create or replace view ${schema}.extension_entity as
    select cast(null as char(36)) as id from dual where false');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;
set @canonid_ddl = if((select extension from ${schema}.rule_set) is not null, 'do 0',
  'create or replace view ${schema}.extension_system as
    select cast(null as char(100)) as entity_type, cast(null as char(100)) as system_name from dual where false');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;

insert into ${schema}.store_format (version, oldest_format) values (8, 8)
  on duplicate key update version = version;
