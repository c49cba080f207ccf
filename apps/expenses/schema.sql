-- A tenant with no row here is on the free plan.
create table if not exists plans (
  tenant text primary key,
  plan text not null check (plan in ('free', 'business')),
  changed_at timestamptz not null
);

create table if not exists expenses (
  id integer generated always as identity primary key,
  tenant text not null,
  submitter text not null,
  description text not null,
  category text not null,
  cents integer not null check (cents > 0),
  approver text
);
create index if not exists expenses_of_tenant on expenses (tenant, id);

create table if not exists payouts (
  expense_id integer primary key references expenses,
  payee text not null,
  cents integer not null
);

create table if not exists audit (
  id bigint generated always as identity primary key,
  at timestamptz not null default now(),
  call_id text not null,
  tenant text,
  subject text,
  name text not null,
  -- The type jsonb refuses some strings, with which a caller could keep a call out of this table.
  args json not null,
  outcome text not null,
  duration_ms real not null
);
