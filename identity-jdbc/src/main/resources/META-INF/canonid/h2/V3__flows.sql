-- Business numbers and sagas.

create table if not exists ${schema}.number_counter (
  series       varchar(100) not null,
  business_day date not null,
  last_used    bigint not null,
  primary key (series, business_day)
);

insert into ${schema}.store_format select 3
  where not exists (select 1 from ${schema}.store_format where version = 3);
