create table orders (
  canonical_id uuid primary key,
  quantity     integer not null check (quantity > 0)
);
