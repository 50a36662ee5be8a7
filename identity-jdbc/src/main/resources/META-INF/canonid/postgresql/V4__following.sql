-- Following the map from SQL and from the feed. docs/tables.md explains the views and the table.

create view ${schema}.entity_survivor as
  select id as canonical_id, survivor_id
  from ${schema}.entity
  where not erased;

create view ${schema}.entity_primary as
  select survivor_id as canonical_id, entity_type, system_name, external_id
  from ${schema}.alias
  where is_primary = true;

insert into ${schema}.store_format values (4);
