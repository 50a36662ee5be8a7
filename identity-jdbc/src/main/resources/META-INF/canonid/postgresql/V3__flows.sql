-- Business numbers and sagas.

create table ${schema}.number_counter (
  series       varchar(50) collate "C" not null,
  business_day date not null,
  last_used    bigint not null,
  primary key (series, business_day)
);

-- A saga's attempts, outcomes and errors are in the work rows of its calls; "work_id" is the call
-- that it waits for, and "doubted" says that this call once ended unknown.
-- "start_key" is a digest, because the key may be an external ID. "steps" holds
-- the names of its steps, of which the first "undoable" have a compensation.
create table ${schema}.saga (
  id          uuid primary key,
  start_key   uuid not null unique,
  name        varchar(40) collate "C" not null,
  entity_id   uuid not null,
  steps       varchar not null,
  undoable    integer not null,
  status      varchar(12) collate "C" not null,
  step        integer not null,
  failed_step integer,
  work_id     uuid,
  doubted     boolean default false not null,
  payload     bytea,
  started_at  timestamp(6) with time zone not null,
  changed_at  timestamp(6) with time zone not null
);
create index saga_entity on ${schema}.saga (entity_id);
create index saga_status on ${schema}.saga (status, changed_at);

insert into ${schema}.store_format values (3);
