-- Two-way sync. docs/tables.md explains the tables.

-- One row for each of our writes whose echo has not come. "turn" is from the sequence work_turn.
create table ${schema}.sync_write (
  turn        bigint primary key,
  entity_id   uuid not null,
  system_name varchar(100) collate "C" not null,
  digest      uuid not null,
  echo        varchar(10) collate "C" not null,
  expires_at  timestamp(6) with time zone not null
);
create index sync_write_entity on ${schema}.sync_write (entity_id, system_name, expires_at);
create index sync_write_expiry on ${schema}.sync_write (expires_at);

-- Keyed by the tenure, so that it holds no ID, outlasts re-keying, and ends when an ID is reused.
create table ${schema}.sync_version (
  alias_id uuid primary key,
  version  bigint not null
);

-- Counts the transactions that have used an entity's records, so that an old snapshot is noticed.
create table ${schema}.sync_turn (
  entity_id uuid primary key,
  turns     bigint not null
);

insert into ${schema}.store_format values (6);
