-- Following the map from SQL and from the feed. docs/tables.md explains the views and the table.

create view ${schema}.entity_survivor as
  select id as canonical_id, survivor_id
  from ${schema}.entity
  where not erased;

create view ${schema}.entity_primary as
  select survivor_id as canonical_id, entity_type, system_name, external_id
  from ${schema}.alias
  where is_primary = true;

create table ${schema}.subscription (
  name          varchar(100) collate "C" primary key,
  feed_position bigint not null check (feed_position >= 0)
);

insert into ${schema}.store_format values (4);
