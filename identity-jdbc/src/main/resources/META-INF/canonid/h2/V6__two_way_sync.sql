insert into ${schema}.store_format select 6
  where not exists (select 1 from ${schema}.store_format where version = 6);
