alter table purchase alter column customer type uuid using encode(
  substring(customer from length(customer) - 7 for 8) ||
  substring(customer from length(customer) - 15 for 8), 'hex')::uuid;
