-- Two-way sync. docs/tables.md explains the tables.

-- One row for each of our writes whose echo has not come. "turn" orders them.
create table if not exists ${schema}.sync_write (
  turn        bigint primary key,
  entity_id   char(36) not null,
  system_name varchar(100) not null,
  digest      char(36) not null,
  echo        varchar(10) not null,
  expires_at  datetime(6) not null,
  index sync_write_entity (entity_id, system_name, expires_at),
  index sync_write_expiry (expires_at)
) ${options};

-- Keyed by the tenure, so that it holds no ID, outlasts re-keying, and ends when an ID is reused.
create table if not exists ${schema}.sync_version (
  alias_id char(36) primary key,
  version  bigint not null
) ${options};

-- Counts the transactions that have used an entity's records, so that an old snapshot is noticed.
create table if not exists ${schema}.sync_turn (
  entity_id char(36) primary key,
  turns     bigint not null
) ${options};

insert into ${schema}.store_format values (6) on duplicate key update version = version;
