-- docs/tables.md explains each table and view.
-- MySQL has no "if not exists" for a column or an index, so each such change first looks for its result.

-- "oldest_format" is that of the oldest nodes that may go on writing. It is invisible, so that the
-- inserts of the earlier scripts can be run again.
set @canonid_ddl = if(exists (select 1 from information_schema.columns
  where table_schema = trim('`' from '${schema}') and table_name = 'store_format' and column_name = 'oldest_format'), 'do 0',
  'alter table ${schema}.store_format add column oldest_format integer invisible');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;

-- "earlier_attempts" are those that a retry took out of "attempts". "unanswered_at" is when the last
-- request ended without a final answer, which says how long it may still take effect.
-- "work_sent" finds an entity's ordered calls that have left, without reading those that are queued.
set @canonid_ddl = if(exists (select 1 from information_schema.statistics
  where table_schema = trim('`' from '${schema}') and table_name = 'work' and index_name = 'work_sent'), 'do 0',
  'alter table ${schema}.work
     add column earlier_attempts integer default 0 not null,
     add column unanswered_at datetime(6),
     add index work_sent (entity_id, in_doubt, state)');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;

-- Format 7 did not record when a request ended, so count from the upgrade.
update ${schema}.work set unanswered_at = utc_timestamp(6)
  where state in ('READY', 'HELD', 'PARKED', 'UNKNOWN') and in_doubt and unanswered_at is null;

-- Format 7 discarded an erased call that had yet to answer, and marked it in "behind".
update ${schema}.work set state = 'UNKNOWN', finished_at = null, behind = null, due_at = utc_timestamp(6)
  where behind is not null and erased and in_doubt;

-- Format 3 left an erased entity's work dead, and did not mark a call that may still be answered.
update ${schema}.work w set state = 'DISCARDED', finished_at = utc_timestamp(6), in_doubt = (kind like 'call:%')
  where state = 'DEAD' and erased
    and (entity_id is null or exists (select 1 from ${schema}.entity e where e.id = w.entity_id and e.erased))
    and not exists (select 1 from ${schema}.store_format where version = 8);

-- "stored_at" is the database's own time, which a sync compares with the time of its extract.
-- The default is set in a second step, so that the entries which are there already get none.
set @canonid_ddl = if(exists (select 1 from information_schema.columns
  where table_schema = trim('`' from '${schema}') and table_name = 'journal' and column_name = 'stored_at'), 'do 0',
  'alter table ${schema}.journal add column stored_at datetime(6)');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;
alter table ${schema}.journal alter column stored_at set default (utc_timestamp(6));

-- Format 7 did not mark the tenure from which a sync had moved an ID. The next one began as it ended.
update ${schema}.alias a join ${schema}.alias n
  on n.system_name = a.system_name and n.match_key = a.match_key and n.entity_type = a.entity_type
    and n.started_at = a.ended_at and n.id <> a.id
  set a.demoted_by = n.id
  where a.live is null and not exists (select 1 from ${schema}.store_format where version = 8);

-- When a key is given up and taken again, InnoDB's check for duplicates also locks the next entry
-- of the index. The flags descend so that this is the row which gave it up, and not a stranger's.
set @canonid_ddl = if(exists (select 1 from information_schema.statistics
  where table_schema = trim('`' from '${schema}') and table_name = 'alias' and column_name = 'live' and collation = 'D'), 'do 0',
  'alter table ${schema}.alias
     drop index alias_one_holder,
     drop index alias_one_primary,
     add constraint alias_one_holder unique (system_name, match_key, entity_type, live desc),
     add constraint alias_one_primary unique (survivor_id, system_name, is_primary desc)');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;

-- An erasure searches the reasons, and most entries have none.
set @canonid_ddl = if(exists (select 1 from information_schema.statistics
  where table_schema = trim('`' from '${schema}') and table_name = 'journal' and index_name = 'journal_reasons'), 'do 0',
  'alter table ${schema}.journal
     add index journal_reasons (reason(1))');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;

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

-- Two-way sync remembers the newest state of each record, and the version of each echo.
set @canonid_ddl = if(exists (select 1 from information_schema.columns
  where table_schema = trim('`' from '${schema}') and table_name = 'sync_write' and column_name = 'version'), 'do 0',
  'alter table ${schema}.sync_write add column version bigint');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;
set @canonid_ddl = if(exists (select 1 from information_schema.columns
  where table_schema = trim('`' from '${schema}') and table_name = 'sync_version' and column_name = 'muted'), 'do 0',
  'alter table ${schema}.sync_version
     add column digest char(36),
     add column agreed_digest char(36),
     add column settled_version bigint default -9223372036854775807 not null,
     add column due_at datetime(6),
     add column muted boolean default false not null,
     add index sync_version_due (due_at)');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;

-- Format 7 kept a muted record at the highest version, and lost the one that it had reached.
update ${schema}.sync_version set muted = true, version = -9223372036854775807, due_at = timestamp '1970-01-01 00:00:00'
  where version = 9223372036854775807;

-- The list of answered reviews is in the order in which they were closed.
set @canonid_ddl = if(exists (select 1 from information_schema.statistics
  where table_schema = trim('`' from '${schema}') and table_name = 'review' and index_name = 'review_closed'), 'do 0',
  'create index review_closed on ${schema}.review (closed_at, id)');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;

-- The kit has a format of its own from here on. The store counts as having it if any table has a row.
create table if not exists ${schema}.kit_format (version integer primary key, oldest_format integer) ${options};
insert into ${schema}.kit_format (version, oldest_format) values (1, 1)
  on duplicate key update version = version;
set @canonid_ddl = if(exists (select 1 from information_schema.columns
  where table_schema = trim('`' from '${schema}') and table_name = 'rule_set' and column_name = 'extension'), 'do 0',
  'alter table ${schema}.rule_set add column extension varchar(200)');
prepare canonid_ddl from @canonid_ddl;
execute canonid_ddl;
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

insert into ${schema}.store_format (version, oldest_format) values (8, 8)
  on duplicate key update version = version;
