create table own_table (id integer primary key);
