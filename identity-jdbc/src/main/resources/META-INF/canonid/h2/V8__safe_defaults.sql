-- docs/tables.md explains each table and view.

-- "earlier_attempts" are those that a retry took out of "attempts". "unanswered_at" is when the last
-- request ended without a final answer, which says how long it may still take effect.
alter table ${schema}.work add column if not exists earlier_attempts integer default 0 not null;
alter table ${schema}.work add column if not exists unanswered_at timestamp(6) with time zone;

-- Finds an entity's ordered calls that have left, without reading those that are queued.
create index if not exists work_sent on ${schema}.work (entity_id, in_doubt, state);

-- Format 7 did not record when a request ended, so count from the upgrade.
update ${schema}.work set unanswered_at = current_timestamp
  where state in ('READY', 'HELD', 'PARKED', 'UNKNOWN') and in_doubt and unanswered_at is null;

-- Format 7 discarded an erased call that had yet to answer, and marked it in "behind".
update ${schema}.work set state = 'UNKNOWN', finished_at = null, behind = null, due_at = current_timestamp
  where behind is not null and erased and in_doubt;

-- Format 3 left an erased entity's work dead, and did not mark a call that may still be answered.
update ${schema}.work w set state = 'DISCARDED', finished_at = current_timestamp, in_doubt = (kind like 'call:%')
  where state = 'DEAD' and erased
    and (entity_id is null or exists (select 1 from ${schema}.entity e where e.id = w.entity_id and e.erased))
    and not exists (select 1 from ${schema}.store_format where version = 8);

-- "stored_at" is the database's own time, which a sync compares with the time of its extract.
-- The default is set in a second step, so that the entries which are there already get none.
alter table ${schema}.journal add column if not exists stored_at timestamp(6) with time zone;
alter table ${schema}.journal alter column stored_at set default current_timestamp(6);

-- Format 7 did not mark the tenure from which a sync had moved an ID. The next one began as it ended.
update ${schema}.alias a set demoted_by = (select min(n.id) from ${schema}.alias n
  where n.system_name = a.system_name and n.match_key = a.match_key and n.entity_type = a.entity_type
    and n.started_at = a.ended_at and n.id <> a.id)
  where live is null and not exists (select 1 from ${schema}.store_format where version = 8);

-- Each holds a look-up's whole answer, so that H2 need not read and decode a page of rows too.
create unique nulls distinct index if not exists alias_one_holder
  on ${schema}.alias (entity_type, system_name, match_key, live) include (survivor_id, external_id);
create unique nulls distinct index if not exists alias_one_primary
  on ${schema}.alias (survivor_id, system_name, is_primary) include (entity_type, external_id);
alter table ${schema}.alias drop constraint if exists alias_one_holder;
alter table ${schema}.alias drop constraint if exists alias_one_primary;

-- H2 saves every changed page each time that this cache runs out, also in the middle of a transaction.
alter sequence ${schema}.journal_seq cache 10000;

-- An erasure searches the reasons, and most entries have none.
create index if not exists journal_reasons on ${schema}.journal (reason);

-- "match_key" lets a look-up through the view use an index. No view on H2 takes writes.
create or replace view ${schema}.entity_identity as
  select survivor_id as canonical_id, entity_type, system_name, external_id, match_key
  from ${schema}.alias
  where live = true;

-- Each writer locks one of these rows, and a change of matching updates them all.
create table if not exists ${schema}.writer_slot (
  id         integer primary key,
  exclusions bigint not null
);
insert into ${schema}.writer_slot select n, 0 from system_range(0, 511) as slots (n)
  where not exists (select 1 from ${schema}.writer_slot where id = n);

-- Two-way sync remembers the newest state of each record, and the version of each echo.
alter table ${schema}.sync_write add column if not exists version bigint;
alter table ${schema}.sync_version add column if not exists digest uuid;
alter table ${schema}.sync_version add column if not exists agreed_digest uuid;
alter table ${schema}.sync_version
  add column if not exists settled_version bigint default -9223372036854775807 not null;
alter table ${schema}.sync_version add column if not exists due_at timestamp(6) with time zone;
alter table ${schema}.sync_version add column if not exists muted boolean default false not null;
create index if not exists sync_version_due on ${schema}.sync_version (due_at);

-- Format 7 kept a muted record at the highest version, and lost the one that it had reached.
update ${schema}.sync_version set muted = true, version = -9223372036854775807, due_at = timestamp with time zone '1970-01-01 00:00:00+00'
  where version = 9223372036854775807;

-- The list of answered reviews is in the order in which they were closed.
create index if not exists review_closed on ${schema}.review (closed_at, id);

-- The kit has a format of its own from here on. The store counts as having it if any table has a row.
create table if not exists ${schema}.kit_format (version integer primary key, oldest_format integer);
insert into ${schema}.kit_format (version, oldest_format) select 1, 1
  where not exists (select 1 from ${schema}.kit_format where version = 1);
alter table ${schema}.rule_set add column if not exists extension varchar(200);
create or replace view ${schema}.extension_entity as
  select low_id as id from ${schema}.review_open union all select high_id from ${schema}.review_open;
create or replace view ${schema}.extension_system as
  select distinct wait_type as entity_type, wait_system as system_name from ${schema}.work where wait_key >= '';
create or replace view ${schema}.extension_erasure as
  select cast(coalesce(sum(token + 1), 0) as bigint) as mark from ${schema}.work where erased;
update ${schema}.rule_set set extension = 'dev.canonid:identity-kit'
  where exists (select 1 from ${schema}.work) or exists (select 1 from ${schema}.work_kind)
    or exists (select 1 from ${schema}.inbox_version) or exists (select 1 from ${schema}.number_counter)
    or exists (select 1 from ${schema}.saga) or exists (select 1 from ${schema}.subscription)
    or exists (select 1 from ${schema}.sync_write) or exists (select 1 from ${schema}.sync_version)
    or exists (select 1 from ${schema}.sync_turn) or exists (select 1 from ${schema}.review)
    or exists (select 1 from ${schema}.operator_action);

-- "oldest_format" is that of the oldest nodes that may go on writing. It comes last, since the earlier
-- scripts cannot be run again once it is there. H2 cannot restore a dump that has an invisible column.
alter table ${schema}.store_format add column if not exists oldest_format integer;
insert into ${schema}.store_format (version, oldest_format) select 8, 8
  where not exists (select 1 from ${schema}.store_format where version = 8);
