-- Following the map from SQL and from the feed. docs/tables.md explains the views and the table.
-- H2 commits DDL at once, so every statement can be run again after a crash.

create view if not exists ${schema}.entity_survivor as
  select id as canonical_id, survivor_id
  from ${schema}.entity
  where not erased;

create view if not exists ${schema}.entity_primary as
  select survivor_id as canonical_id, entity_type, system_name, external_id
  from ${schema}.alias
  where is_primary = true;

create table if not exists ${schema}.subscription (
  name          varchar(100) primary key,
  feed_position bigint not null check (feed_position >= 0)
);

insert into ${schema}.store_format select 4
  where not exists (select 1 from ${schema}.store_format where version = 4);
