-- The adapter kit. docs/adapters.md explains the tables.

create sequence ${schema}.work_turn;

-- "id" is a digest of the kind and the key, so a repeat is known even after its key was blanked.
create table ${schema}.work (
  id          uuid primary key,
  kind        varchar(120) collate "C" not null,
  work_key    varchar(512),
  entity_id   uuid,
  state       varchar(10) collate "C" not null,
  token       bigint default 0 not null,
  attempts    integer default 0 not null,
  in_doubt    boolean default false not null,
  erased      boolean default false not null,
  turn        bigint,
  behind      uuid,
  reference   uuid,
  created_at  timestamp(6) with time zone not null,
  due_at      timestamp(6) with time zone,
  expires_at  timestamp(6) with time zone,
  failed_at   timestamp(6) with time zone,
  finished_at timestamp(6) with time zone,
  wait_type   varchar(100) collate "C",
  wait_system varchar(100) collate "C",
  wait_entity uuid,
  wait_id     varchar(512) collate "C",
  wait_key    varchar(512) collate "C",
  last_error  varchar,
  payload     bytea,
  progress    bytea
);
create index work_due on ${schema}.work (kind, due_at) where due_at is not null;
create index work_entity on ${schema}.work (entity_id, kind, turn desc) where entity_id is not null;
create index work_open on ${schema}.work (state, id) where state <> 'DONE' and state <> 'DISCARDED';
create index work_finished on ${schema}.work (finished_at) where finished_at is not null;
create index work_failed on ${schema}.work (failed_at) where failed_at is not null;
create index work_behind on ${schema}.work (behind) where behind is not null;
create index work_reference on ${schema}.work (reference) where reference is not null;
create index work_wait_key on ${schema}.work (wait_key) where wait_key is not null;
create index work_wait_entity on ${schema}.work (wait_entity) where wait_entity is not null;

create table ${schema}.work_kind (kind varchar(120) collate "C" primary key);

create table ${schema}.inbox_version (
  kind      varchar(120) collate "C" not null,
  entity_id uuid not null,
  version   bigint not null,
  primary key (entity_id, kind)
);

insert into ${schema}.store_format values (2);
