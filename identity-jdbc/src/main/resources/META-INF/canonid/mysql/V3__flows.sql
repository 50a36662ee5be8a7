-- Business numbers and sagas.

create table if not exists ${schema}.number_counter (
  series       varchar(50) not null,
  business_day date not null,
  last_used    bigint not null,
  primary key (series, business_day)
) ${options};

-- A saga's attempts, outcomes and errors are in the work rows of its calls. "work_id" is the call
-- that it waits for, and "doubted" says that this call once ended unknown.
-- "start_key" is a digest, because the key may be an external ID. "steps" holds
-- the names of its steps, of which the first "undoable" have a compensation.
create table if not exists ${schema}.saga (
  id          char(36) primary key,
  start_key   char(36) not null unique,
  name        varchar(40) not null,
  entity_id   char(36) not null,
  steps       longtext not null,
  undoable    integer not null,
  status      varchar(12) not null,
  step        integer not null,
  failed_step integer,
  work_id     char(36),
  doubted     boolean default false not null,
  payload     longblob,
  started_at  datetime(6) not null,
  changed_at  datetime(6) not null,
  index saga_entity (entity_id),
  index saga_status (status, changed_at)
) ${options};

insert into ${schema}.store_format values (3) on duplicate key update version = version;
