insert into ${schema}.store_format select 4
  where not exists (select 1 from ${schema}.store_format where version = 4);
