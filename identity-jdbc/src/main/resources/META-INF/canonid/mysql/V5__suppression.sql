-- Suppression. docs/tables.md explains each table.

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

insert into ${schema}.store_format values (5) on duplicate key update version = version;
