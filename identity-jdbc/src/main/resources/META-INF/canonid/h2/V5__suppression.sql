-- Suppression. docs/tables.md explains each table.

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

insert into ${schema}.store_format select 5
  where not exists (select 1 from ${schema}.store_format where version = 5);
