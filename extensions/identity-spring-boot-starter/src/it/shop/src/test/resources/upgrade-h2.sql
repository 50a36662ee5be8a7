alter table purchase alter column customer set data type uuid using cast(
  substring(customer from octet_length(customer) - 7 for 8) ||
  substring(customer from octet_length(customer) - 15 for 8) as uuid);
