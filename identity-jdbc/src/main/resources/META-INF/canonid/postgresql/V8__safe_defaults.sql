-- docs/tables.md explains each table and view.

-- "oldest_format" is that of the oldest nodes that may go on writing.
alter table ${schema}.store_format add column oldest_format integer;

-- "earlier_attempts" are those that a retry took out of "attempts". "unanswered_at" is when the last
-- request ended without a final answer, which says how long it may still take effect.
alter table ${schema}.work
  add column earlier_attempts integer default 0 not null,
  add column unanswered_at timestamp(6) with time zone;

-- Finds an entity's ordered calls that have left, without reading those that are queued.
create index work_sent on ${schema}.work (entity_id, in_doubt, state)
  where turn > 0 and (in_doubt or state = 'RUNNING');

-- Format 7 did not record when a request ended, so count from the upgrade.
update ${schema}.work set unanswered_at = statement_timestamp()
  where state in ('READY', 'HELD', 'PARKED', 'UNKNOWN') and in_doubt and unanswered_at is null;

-- Format 7 discarded an erased call that had yet to answer, and marked it in "behind".
update ${schema}.work set state = 'UNKNOWN', finished_at = null, behind = null, due_at = statement_timestamp()
  where behind is not null and erased and in_doubt;

-- Format 3 left an erased entity's work dead, and did not mark a call that may still be answered.
update ${schema}.work w set state = 'DISCARDED', finished_at = statement_timestamp(), in_doubt = (kind like 'call:%')
  where state = 'DEAD' and erased
    and (entity_id is null or exists (select 1 from ${schema}.entity e where e.id = w.entity_id and e.erased));

-- "stored_at" is the database's own time, which a sync compares with the time of its extract.
-- The default is set in a second step, so that the entries which are there already get none.
alter table ${schema}.journal add column stored_at timestamp(6) with time zone;
alter table ${schema}.journal alter column stored_at set default clock_timestamp();

-- Format 7 did not mark the tenure from which a sync had moved an ID. The next one began as it ended.
update ${schema}.alias a set demoted_by = n.id from ${schema}.alias n
  where n.system_name = a.system_name and n.match_key = a.match_key and n.entity_type = a.entity_type
    and n.started_at = a.ended_at and n.id <> a.id;

alter table ${schema}.alias drop constraint alias_one_primary;
-- No plain comparison of a system can use this collation. With equal collations, a planner that takes the
-- table for empty finds both unique indexes equally cheap, and may read a whole one for each look-up.
create unique index alias_one_primary on ${schema}.alias (survivor_id, system_name collate "POSIX", is_primary);

-- An erasure searches the reasons, and most entries have none.
create index journal_reasons on ${schema}.journal (seq) where reason is not null;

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

-- Tells a map that opens whether the sequence work_turn is behind. No other query implies this condition.
-- One that did would be served by reading the whole index, whenever the statistics show it as empty.
create index work_highest_turn on ${schema}.work (abs(turn)) where abs(turn) is not null;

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

-- Two-way sync remembers the newest state of each record, and the version of each echo.
alter table ${schema}.sync_write add column version bigint;
alter table ${schema}.sync_version
  add column digest uuid,
  add column agreed_digest uuid,
  add column settled_version bigint default -9223372036854775807 not null,
  add column due_at timestamp(6) with time zone,
  add column muted boolean default false not null;
create index sync_version_due on ${schema}.sync_version (due_at) where due_at is not null;

-- Format 7 kept a muted record at the highest version, and lost the one that it had reached.
update ${schema}.sync_version set muted = true, version = -9223372036854775807, due_at = timestamp with time zone '1970-01-01 00:00:00+00'
  where version = 9223372036854775807;

-- The list of answered reviews is in the order in which they were closed.
create index review_closed on ${schema}.review (closed_at, id);

-- The kit has a format of its own from here on. The store counts as having it if any table has a row.
create table if not exists ${schema}.kit_format (version integer primary key, oldest_format integer);
insert into ${schema}.kit_format (version, oldest_format) select 1, 1
  where not exists (select 1 from ${schema}.kit_format where version = 1);
alter table ${schema}.rule_set add column extension varchar(200);
create or replace view ${schema}.extension_entity as
  select low_id as id from ${schema}.review_open union all select high_id from ${schema}.review_open;
create or replace view ${schema}.extension_system as
  select distinct wait_type as entity_type, wait_system as system_name from ${schema}.work where wait_key >= '';
update ${schema}.rule_set set extension = 'dev.canonid:identity-kit'
  where exists (select 1 from ${schema}.work) or exists (select 1 from ${schema}.work_kind)
    or exists (select 1 from ${schema}.inbox_version) or exists (select 1 from ${schema}.number_counter)
    or exists (select 1 from ${schema}.saga) or exists (select 1 from ${schema}.subscription)
    or exists (select 1 from ${schema}.sync_write) or exists (select 1 from ${schema}.sync_version)
    or exists (select 1 from ${schema}.sync_turn) or exists (select 1 from ${schema}.review)
    or exists (select 1 from ${schema}.operator_action);

insert into ${schema}.store_format (version, oldest_format) select 8, 8
  where not exists (select 1 from ${schema}.store_format where version = 8);
