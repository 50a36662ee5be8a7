-- Suppression. docs/tables.md explains each table.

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

insert into ${schema}.store_format values (5);
