-- The adapter kit. docs/adapters.md explains the tables.
-- H2 commits DDL at once, so every statement can be run again after a crash.

create sequence if not exists ${schema}.work_turn;

-- "id" is a digest of the kind and the key, so a repeat is known even after its key was blanked.
create table if not exists ${schema}.work (
  id          uuid primary key,
  kind        varchar(120) not null,
  work_key    varchar(512),
  entity_id   uuid,
  state       varchar(10) not null,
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
  wait_type   varchar(100),
  wait_system varchar(100),
  wait_entity uuid,
  wait_id     varchar(512),
  wait_key    varchar(512),
  last_error  varchar,
  payload     varbinary,
  progress    varbinary
);
create index if not exists work_due on ${schema}.work (kind, due_at);
create index if not exists work_entity on ${schema}.work (entity_id, kind, turn desc);
create index if not exists work_open on ${schema}.work (state, id);
create index if not exists work_finished on ${schema}.work (finished_at);
create index if not exists work_failed on ${schema}.work (failed_at);
create index if not exists work_behind on ${schema}.work (behind);
create index if not exists work_reference on ${schema}.work (reference);
create index if not exists work_wait_key on ${schema}.work (wait_key);
create index if not exists work_wait_entity on ${schema}.work (wait_entity);

create table if not exists ${schema}.work_kind (kind varchar(120) primary key);

create table if not exists ${schema}.inbox_version (
  kind      varchar(120) not null,
  entity_id uuid not null,
  version   bigint not null,
  primary key (entity_id, kind)
);

insert into ${schema}.store_format select 2
  where not exists (select 1 from ${schema}.store_format where version = 2);
