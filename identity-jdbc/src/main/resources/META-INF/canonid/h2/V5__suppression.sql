insert into ${schema}.store_format select 5
  where not exists (select 1 from ${schema}.store_format where version = 5);
