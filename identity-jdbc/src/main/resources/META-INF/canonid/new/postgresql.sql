-- A new store's tables, in format 8. Later scripts follow this one. docs/tables.md explains each.

create table ${schema}.store_format (version integer primary key, oldest_format integer);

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
  constraint alias_flags check (
    live is not false and is_primary is not false
    and (live is null) = (ended_at is not null)
    and (is_primary is null or live is not null))
);
-- No plain comparison of a system can use this collation. With equal collations, a planner that takes the
-- table for empty finds both unique indexes equally cheap, and may read a whole one for each look-up.
create unique index alias_one_primary on ${schema}.alias (survivor_id, system_name collate "POSIX", is_primary);

create sequence ${schema}.journal_seq;

-- "stored_at" is the database's own time, which a sync compares with the time of its extract.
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
  stored_at     timestamp(6) with time zone default clock_timestamp(),
  primary key (entity_id, seq)
);
create index journal_feed on ${schema}.journal (feed_position, seq);
create index journal_other on ${schema}.journal (other_id) where other_id is not null;
create index journal_reasons on ${schema}.journal (seq) where reason is not null;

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

-- "extension" names the dependency that keeps tables of its own beside these, if one does.
create table ${schema}.rule_set (
  id         integer primary key check (id = 1),
  revision   uuid not null,
  properties varchar not null,
  extension  varchar(200)
);
insert into ${schema}.rule_set (id, revision, properties) values (1, '00000000-0000-0000-0000-000000000000', '');

-- "key_check" is a digest under the key, which is never stored.
create table ${schema}.suppression_key (
  id        integer primary key check (id = 1),
  key_check uuid not null
);

create table ${schema}.suppression (
  digest      uuid primary key,
  entity_type varchar(100) collate "C" not null,
  system_name varchar(100) collate "C" not null,
  entity_id   uuid not null
);
create index suppression_system on ${schema}.suppression (entity_type, system_name);

create table ${schema}.suppressed_system (
  entity_type varchar(100) collate "C" not null,
  system_name varchar(100) collate "C" not null,
  primary key (entity_type, system_name)
);

create table ${schema}.suppressed_entity (entity_id uuid primary key);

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

-- A write asks this once its aliases are in: are the rules as planned, and is none of the digests or
-- systems suppressed? It goes by the latest commits. It must stay volatile, since that gives each of
-- its queries a new snapshot at READ COMMITTED.
create function ${schema}.may_commit(planned uuid, digests uuid[], types varchar[], systems varchar[])
returns boolean language plpgsql volatile as $$
declare
  free integer;
begin
  if not exists (select from ${schema}.rule_set where id = 1 and revision = planned) then
    return false;
  end if;

  if current_setting('transaction_isolation') not in ('repeatable read', 'serializable') then
    -- The subqueries hide the arrays' lengths, for which the planner would plan anew each time.
    if cardinality(digests) > 0 then
      return not exists (
        select from unnest((select digests)) given (wanted)
        cross join lateral (select from ${schema}.suppression where digest = wanted offset 0) found);
    elsif cardinality(types) > 0 then
      return not exists (
        select from unnest((select types), (select systems)) given (entity_type, system_name)
        join ${schema}.suppressed_system using (entity_type, system_name));
    end if;
    return true;
  end if;

  -- A lock or an insert that meets a row which is newer than the snapshot fails as a serialization
  -- failure. The exception then takes back the lock and the rows.
  begin
    perform from ${schema}.rule_set for share skip locked;
    with dummies as (
      insert into ${schema}.suppression (digest, entity_type, system_name, entity_id)
      select digest, '-', '-', digest from unnest((select digests)) digest
      on conflict do nothing returning 1
    ), listed as (
      insert into ${schema}.suppressed_system (entity_type, system_name)
      select * from unnest((select types), (select systems)) order by 1, 2
      on conflict do nothing returning 1
    )
    select (select count(*) from dummies) + (select count(*) from listed) into free;
    raise sqlstate 'CN000';
  exception when sqlstate 'CN000' then
    return free = cardinality(digests) + cardinality(types);
  end;
end $$;

-- An extension replaces these views. They tell a process that lacks it which survivors it must not
-- change, and for which systems it must not change the matching.
create or replace view ${schema}.extension_entity as select cast(null as uuid) as id where false;
create or replace view ${schema}.extension_system as
  select cast(null as varchar(100)) collate "C" as entity_type, cast(null as varchar(100)) collate "C" as system_name where false;

insert into ${schema}.store_format (version, oldest_format) select 8, 8
  where not exists (select 1 from ${schema}.store_format where version = 8);
