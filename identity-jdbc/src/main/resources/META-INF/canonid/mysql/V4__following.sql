-- Following the map from SQL and from the feed. docs/tables.md explains the views and the table.

create or replace view ${schema}.entity_survivor as
  select id as canonical_id, survivor_id
  from ${schema}.entity
  where not erased;

create or replace view ${schema}.entity_primary as
  select survivor_id as canonical_id, entity_type, system_name, external_id
  from ${schema}.alias
  where is_primary = true;

create table if not exists ${schema}.subscription (
  name          varchar(100) primary key,
  feed_position bigint not null check (feed_position >= 0)
) ${options};

insert into ${schema}.store_format values (4) on duplicate key update version = version;
