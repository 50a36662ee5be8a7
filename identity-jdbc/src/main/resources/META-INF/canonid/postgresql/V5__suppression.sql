insert into ${schema}.store_format values (5);
