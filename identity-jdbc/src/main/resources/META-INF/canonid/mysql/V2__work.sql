-- The adapter kit. docs/adapters.md explains the tables.

-- "id" is a digest of the kind and the key, so a repeat is known even after its key was blanked.
create table if not exists ${schema}.work (
  id          char(36) primary key,
  kind        varchar(120) not null,
  work_key    varchar(512),
  entity_id   char(36),
  state       varchar(10) not null,
  token       bigint default 0 not null,
  attempts    integer default 0 not null,
  in_doubt    boolean default false not null,
  erased      boolean default false not null,
  turn        bigint,
  behind      char(36),
  reference   char(36),
  created_at  datetime(6) not null,
  due_at      datetime(6),
  expires_at  datetime(6),
  failed_at   datetime(6),
  finished_at datetime(6),
  wait_type   varchar(100),
  wait_system varchar(100),
  wait_entity char(36),
  wait_id     varchar(512),
  wait_key    varchar(512),
  last_error  longtext,
  payload     longblob,
  progress    longblob,
  index work_due (kind, due_at),
  index work_entity (entity_id, kind, turn desc),
  index work_open (state, id),
  index work_at_rest (state, created_at, id),
  index work_finished (finished_at),
  index work_failed (failed_at),
  index work_behind (behind),
  index work_reference (reference),
  index work_wait_key (wait_key),
  index work_wait_entity (wait_entity)
) ${options};

create table if not exists ${schema}.work_kind (kind varchar(120) primary key) ${options};

create table if not exists ${schema}.inbox_version (
  kind      varchar(120) not null,
  entity_id char(36) not null,
  version   bigint not null,
  primary key (entity_id, kind)
) ${options};

insert into ${schema}.store_format values (2) on duplicate key update version = version;
