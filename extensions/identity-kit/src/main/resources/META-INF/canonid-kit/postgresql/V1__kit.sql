-- The adapter kit's tables. docs/tables.md explains each. This script can be run again, and it adopts
-- the tables that a store which was upgraded from format 7 or earlier has already.

create sequence if not exists ${schema}.work_turn;

-- "id" is a digest of the kind and the key, so a repeat is known even after its key was blanked.
-- "earlier_attempts" are those that a retry took out of "attempts". "unanswered_at" is when the last
-- request ended without a final answer, which says how long it may still take effect.
create table if not exists ${schema}.work (
  id               uuid primary key,
  kind             varchar(120) collate "C" not null,
  work_key         varchar(512),
  entity_id        uuid,
  state            varchar(10) collate "C" not null,
  token            bigint default 0 not null,
  attempts         integer default 0 not null,
  in_doubt         boolean default false not null,
  erased           boolean default false not null,
  turn             bigint,
  behind           uuid,
  reference        uuid,
  created_at       timestamp(6) with time zone not null,
  due_at           timestamp(6) with time zone,
  expires_at       timestamp(6) with time zone,
  failed_at        timestamp(6) with time zone,
  finished_at      timestamp(6) with time zone,
  wait_type        varchar(100) collate "C",
  wait_system      varchar(100) collate "C",
  wait_entity      uuid,
  wait_id          varchar(512) collate "C",
  wait_key         varchar(512) collate "C",
  last_error       varchar,
  payload          bytea,
  progress         bytea,
  earlier_attempts integer default 0 not null,
  unanswered_at    timestamp(6) with time zone
);
create index if not exists work_due on ${schema}.work (kind, due_at) where due_at is not null;
create index if not exists work_entity on ${schema}.work (entity_id, kind, turn desc) where entity_id is not null;
create index if not exists work_open on ${schema}.work (state, id) where state <> 'DONE' and state <> 'DISCARDED';
create index if not exists work_finished on ${schema}.work (finished_at) where finished_at is not null;
create index if not exists work_failed on ${schema}.work (failed_at) where failed_at is not null;
create index if not exists work_behind on ${schema}.work (behind) where behind is not null;
create index if not exists work_reference on ${schema}.work (reference) where reference is not null;
create index if not exists work_wait_key on ${schema}.work (wait_key) where wait_key is not null;
create index if not exists work_wait_entity on ${schema}.work (wait_entity) where wait_entity is not null;
-- Pages the work that a person looks through. Work that succeeds at once never enters it.
create index if not exists work_at_rest on ${schema}.work (state, created_at, id)
  where state in ('PARKED', 'WAITING', 'UNKNOWN', 'LATE', 'DEAD');
-- Finds an entity's ordered calls that have left, without reading those that are queued.
create index if not exists work_sent on ${schema}.work (entity_id, in_doubt, state)
  where turn > 0 and (in_doubt or state = 'RUNNING');
-- Tells a map that opens whether the sequence work_turn is behind. No other query implies this condition.
-- One that did would be served by reading the whole index, whenever the statistics show it as empty.
create index if not exists work_highest_turn on ${schema}.work (abs(turn)) where abs(turn) is not null;

create table if not exists ${schema}.work_kind (kind varchar(120) collate "C" primary key);

create table if not exists ${schema}.inbox_version (
  kind      varchar(120) collate "C" not null,
  entity_id uuid not null,
  version   bigint not null,
  primary key (entity_id, kind)
);

create table if not exists ${schema}.number_counter (
  series       varchar(50) collate "C" not null,
  business_day date not null,
  last_used    bigint not null,
  primary key (series, business_day)
);

-- A saga's attempts, outcomes and errors are in the work rows of its calls; "work_id" is the call
-- that it waits for, and "doubted" says that this call once ended unknown.
-- "start_key" is a digest, because the key may be an external ID. "steps" holds
-- the names of its steps, of which the first "undoable" have a compensation.
create table if not exists ${schema}.saga (
  id          uuid primary key,
  start_key   uuid not null unique,
  name        varchar(40) collate "C" not null,
  entity_id   uuid not null,
  steps       varchar not null,
  undoable    integer not null,
  status      varchar(12) collate "C" not null,
  step        integer not null,
  failed_step integer,
  work_id     uuid,
  doubted     boolean default false not null,
  payload     bytea,
  started_at  timestamp(6) with time zone not null,
  changed_at  timestamp(6) with time zone not null
);
create index if not exists saga_entity on ${schema}.saga (entity_id);
create index if not exists saga_status on ${schema}.saga (status, changed_at);

create table if not exists ${schema}.subscription (
  name          varchar(100) collate "C" primary key,
  feed_position bigint not null check (feed_position >= 0)
);

-- One row for each of our writes whose echo has not come. "turn" is from the sequence work_turn.
create table if not exists ${schema}.sync_write (
  turn        bigint primary key,
  entity_id   uuid not null,
  system_name varchar(100) collate "C" not null,
  digest      uuid not null,
  echo        varchar(10) collate "C" not null,
  expires_at  timestamp(6) with time zone not null,
  version     bigint
);
create index if not exists sync_write_entity on ${schema}.sync_write (entity_id, system_name, expires_at);
create index if not exists sync_write_expiry on ${schema}.sync_write (expires_at);

-- Keyed by the tenure, so that it holds no ID, outlasts re-keying, and ends when an ID is reused.
create table if not exists ${schema}.sync_version (
  alias_id        uuid primary key,
  version         bigint not null,
  digest          uuid,
  agreed_digest   uuid,
  settled_version bigint default -9223372036854775807 not null,
  due_at          timestamp(6) with time zone,
  muted           boolean default false not null
);
create index if not exists sync_version_due on ${schema}.sync_version (due_at) where due_at is not null;

-- Counts the transactions that have used an entity's records, so that an old snapshot is noticed.
create table if not exists ${schema}.sync_turn (
  entity_id uuid primary key,
  turns     bigint not null
);

-- "one_id" and "other_id" are survivors. They follow merges until the review is closed.
create table if not exists ${schema}.review (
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
create index if not exists review_one on ${schema}.review (one_id);
create index if not exists review_other on ${schema}.review (other_id);
create index if not exists review_closed on ${schema}.review (closed_at, id);

-- The queue, which stays small however many reviews have been answered.
create table if not exists ${schema}.review_open (
  review_id uuid primary key,
  low_id    uuid not null,
  high_id   uuid not null,
  constraint review_one_a_pair unique (low_id, high_id)
);
create index if not exists review_open_high on ${schema}.review_open (high_id);

-- A ground names two IDs as they were proposed, or one ID and the tenure of the alias that it claims.
create table if not exists ${schema}.review_ground (
  id          uuid primary key,
  review_id   uuid not null,
  one_id      uuid not null,
  other_id    uuid,
  tenure_id   uuid,
  proposed_at timestamp(6) with time zone not null,
  actor       varchar(200) not null,
  reason      varchar(2000) not null
);
create index if not exists review_ground_review on ${schema}.review_ground (review_id);

-- "subject_id" is a piece of work or a saga.
create table if not exists ${schema}.operator_action (
  id         uuid primary key,
  subject_id uuid not null,
  entity_id  uuid,
  kind       varchar(10) collate "C" not null,
  acted_at   timestamp(6) with time zone not null,
  actor      varchar(200) not null,
  reason     varchar(2000)
);
create index if not exists operator_action_subject on ${schema}.operator_action (subject_id);
create index if not exists operator_action_reasons on ${schema}.operator_action (entity_id) where reason is not null;

-- What a process without the kit must know of these tables.
create or replace view ${schema}.extension_entity as
  select low_id as id from ${schema}.review_open union all select high_id from ${schema}.review_open;
-- SQL cannot read the list of a row that waits for several mappings, so nulls stand for every system.
create or replace view ${schema}.extension_system as
  select distinct wait_type as entity_type, wait_system as system_name from ${schema}.work where wait_key >= ''
  union select cast(null as varchar(100)) collate "C", cast(null as varchar(100)) collate "C" from ${schema}.work
    where failed_at is not null and wait_type is not null
      and substring(progress, 1, 4) between decode('80000000', 'hex') and decode('fffffffe', 'hex');

create table if not exists ${schema}.kit_format (version integer primary key, oldest_format integer);
insert into ${schema}.kit_format (version, oldest_format) select 1, 1
  where not exists (select 1 from ${schema}.kit_format where version = 1);

-- This installs the kit. The new revision sends back every write that was planned without it. Stores
-- whose rules were never changed get the same one, since one map may be routed to several of them.
update ${schema}.rule_set set extension = 'dev.canonid:identity-kit',
  revision = case revision when '00000000-0000-0000-0000-000000000000'
    then '00000000-0000-0000-0000-000000000001' else gen_random_uuid() end
  where extension is null;
