-- Business numbers and sagas.

create table ${schema}.number_counter (
  series       varchar(50) collate "C" not null,
  business_day date not null,
  last_used    bigint not null,
  primary key (series, business_day)
);

insert into ${schema}.store_format values (3);
