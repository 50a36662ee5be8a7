SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA canonid;
CREATE FUNCTION canonid.may_commit(planned uuid, digests uuid[], types character varying[], systems character varying[]) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
declare
  free integer;
begin
  if not exists (select from "canonid".rule_set where id = 1 and revision = planned) then
    return false;
  end if;
  if current_setting('transaction_isolation') not in ('repeatable read', 'serializable') then
    -- The subqueries hide the arrays' lengths, for which the planner would plan anew each time.
    if cardinality(digests) > 0 then
      return not exists (
        select from unnest((select digests)) given (wanted)
        cross join lateral (select from "canonid".suppression where digest = wanted offset 0) found);
    elsif cardinality(types) > 0 then
      return not exists (
        select from unnest((select types), (select systems)) given (entity_type, system_name)
        join "canonid".suppressed_system using (entity_type, system_name));
    end if;
    return true;
  end if;
  -- A lock or an insert that meets a row which is newer than the snapshot fails as a serialization
  -- failure. The exception then takes back the lock and the rows.
  begin
    perform from "canonid".rule_set for share skip locked;
    with dummies as (
      insert into "canonid".suppression (digest, entity_type, system_name, entity_id)
      select digest, '-', '-', digest from unnest((select digests)) digest
      on conflict do nothing returning 1
    ), listed as (
      insert into "canonid".suppressed_system (entity_type, system_name)
      select * from unnest((select types), (select systems)) order by 1, 2
      on conflict do nothing returning 1
    )
    select (select count(*) from dummies) + (select count(*) from listed) into free;
    raise sqlstate 'CN000';
  exception when sqlstate 'CN000' then
    return free = cardinality(digests) + cardinality(types);
  end;
end $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE canonid.alias (
    id uuid NOT NULL,
    entity_type character varying(100) NOT NULL COLLATE pg_catalog."C",
    system_name character varying(100) NOT NULL COLLATE pg_catalog."C",
    match_key character varying(512) NOT NULL COLLATE pg_catalog."C",
    external_id character varying(512) NOT NULL COLLATE pg_catalog."C",
    holder_id uuid NOT NULL,
    survivor_id uuid NOT NULL,
    is_primary boolean,
    live boolean,
    demoted_by uuid,
    started_at timestamp(6) with time zone NOT NULL,
    ended_at timestamp(6) with time zone,
    CONSTRAINT alias_flags CHECK (((live IS NOT FALSE) AND (is_primary IS NOT FALSE) AND ((live IS NULL) = (ended_at IS NOT NULL)) AND ((is_primary IS NULL) OR (live IS NOT NULL))))
);
CREATE TABLE canonid.apart (
    one_id uuid NOT NULL,
    other_id uuid NOT NULL
);
CREATE TABLE canonid.entity (
    id uuid NOT NULL,
    entity_type character varying(100) NOT NULL COLLATE pg_catalog."C",
    survivor_id uuid NOT NULL,
    parent_id uuid,
    merge_stamp uuid,
    merged_at timestamp(6) with time zone,
    created_at timestamp(6) with time zone NOT NULL,
    split_from uuid,
    erased boolean NOT NULL,
    version bigint NOT NULL,
    alias_count integer NOT NULL,
    member_count integer NOT NULL,
    CONSTRAINT entity_edge_whole CHECK ((((parent_id IS NULL) = (merge_stamp IS NULL)) AND ((parent_id IS NULL) = (merged_at IS NULL))))
);
CREATE VIEW canonid.entity_identity AS
 SELECT live_alias.canonical_id,
    live_alias.entity_type,
    live_alias.system_name,
    live_alias.external_id,
    live_alias.match_key
   FROM ( SELECT alias.survivor_id AS canonical_id,
            alias.entity_type,
            alias.system_name,
            alias.external_id,
            alias.match_key
           FROM canonid.alias
          WHERE (alias.live = true)) live_alias;
CREATE VIEW canonid.entity_primary AS
 SELECT primary_alias.canonical_id,
    primary_alias.entity_type,
    primary_alias.system_name,
    primary_alias.external_id
   FROM ( SELECT alias.survivor_id AS canonical_id,
            alias.entity_type,
            alias.system_name,
            alias.external_id
           FROM canonid.alias
          WHERE (alias.is_primary = true)) primary_alias;
CREATE VIEW canonid.entity_survivor AS
 SELECT known_entity.canonical_id,
    known_entity.survivor_id
   FROM ( SELECT entity.id AS canonical_id,
            entity.survivor_id
           FROM canonid.entity
          WHERE (NOT entity.erased)) known_entity;
CREATE TABLE canonid.review_open (
    review_id uuid NOT NULL,
    low_id uuid NOT NULL,
    high_id uuid NOT NULL
);
CREATE VIEW canonid.extension_entity AS
 SELECT review_open.low_id AS id
   FROM canonid.review_open
UNION ALL
 SELECT review_open.high_id AS id
   FROM canonid.review_open;
CREATE TABLE canonid.work (
    id uuid NOT NULL,
    kind character varying(120) NOT NULL COLLATE pg_catalog."C",
    work_key character varying(512),
    entity_id uuid,
    state character varying(10) NOT NULL COLLATE pg_catalog."C",
    token bigint DEFAULT 0 NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    in_doubt boolean DEFAULT false NOT NULL,
    erased boolean DEFAULT false NOT NULL,
    turn bigint,
    behind uuid,
    reference uuid,
    created_at timestamp(6) with time zone NOT NULL,
    due_at timestamp(6) with time zone,
    expires_at timestamp(6) with time zone,
    failed_at timestamp(6) with time zone,
    finished_at timestamp(6) with time zone,
    wait_type character varying(100) COLLATE pg_catalog."C",
    wait_system character varying(100) COLLATE pg_catalog."C",
    wait_entity uuid,
    wait_id character varying(512) COLLATE pg_catalog."C",
    wait_key character varying(512) COLLATE pg_catalog."C",
    last_error character varying,
    payload bytea,
    progress bytea,
    earlier_attempts integer DEFAULT 0 NOT NULL,
    unanswered_at timestamp(6) with time zone
);
CREATE VIEW canonid.extension_system AS
 SELECT DISTINCT work.wait_type AS entity_type,
    work.wait_system AS system_name
   FROM canonid.work
  WHERE ((work.wait_key)::text >= ''::text)
UNION
 SELECT (NULL::character varying(100) COLLATE "C") AS entity_type,
    (NULL::character varying(100) COLLATE "C") AS system_name
   FROM canonid.work
  WHERE ((work.failed_at IS NOT NULL) AND (work.wait_type IS NOT NULL) AND (("substring"(work.progress, 1, 4) >= decode('80000000'::text, 'hex'::text)) AND ("substring"(work.progress, 1, 4) <= decode('fffffffe'::text, 'hex'::text))));
CREATE TABLE canonid.feed_head (
    id integer NOT NULL,
    feed_position bigint NOT NULL,
    CONSTRAINT feed_head_id_check CHECK ((id = 1))
);
CREATE TABLE canonid.inbox_version (
    kind character varying(120) NOT NULL COLLATE pg_catalog."C",
    entity_id uuid NOT NULL,
    version bigint NOT NULL
);
CREATE SEQUENCE canonid.journal_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE canonid.journal (
    entity_id uuid NOT NULL,
    seq bigint DEFAULT nextval('canonid.journal_seq'::regclass) NOT NULL,
    feed_position bigint,
    changed_at timestamp(6) with time zone NOT NULL,
    other_id uuid,
    kind character varying(30) NOT NULL,
    effects character varying NOT NULL,
    actor character varying(200) NOT NULL,
    reason character varying(2000),
    stored_at timestamp(6) with time zone DEFAULT clock_timestamp()
);
CREATE TABLE canonid.kit_format (
    version integer NOT NULL,
    oldest_format integer
);
CREATE TABLE canonid.number_counter (
    series character varying(50) NOT NULL COLLATE pg_catalog."C",
    business_day date NOT NULL,
    last_used bigint NOT NULL
);
CREATE TABLE canonid.operator_action (
    id uuid NOT NULL,
    subject_id uuid NOT NULL,
    entity_id uuid,
    kind character varying(10) NOT NULL COLLATE pg_catalog."C",
    acted_at timestamp(6) with time zone NOT NULL,
    actor character varying(200) NOT NULL,
    reason character varying(2000)
);
CREATE TABLE canonid.review (
    id uuid NOT NULL,
    entity_type character varying(100) NOT NULL COLLATE pg_catalog."C",
    one_id uuid NOT NULL,
    other_id uuid NOT NULL,
    status character varying(10) NOT NULL COLLATE pg_catalog."C",
    opened_at timestamp(6) with time zone NOT NULL,
    closed_at timestamp(6) with time zone,
    joined_to uuid,
    actor character varying(200),
    reason character varying(2000)
);
CREATE TABLE canonid.review_ground (
    id uuid NOT NULL,
    review_id uuid NOT NULL,
    one_id uuid NOT NULL,
    other_id uuid,
    tenure_id uuid,
    proposed_at timestamp(6) with time zone NOT NULL,
    actor character varying(200) NOT NULL,
    reason character varying(2000) NOT NULL
);
CREATE TABLE canonid.rule_set (
    id integer NOT NULL,
    revision uuid NOT NULL,
    properties character varying NOT NULL,
    extension character varying(200),
    CONSTRAINT rule_set_id_check CHECK ((id = 1))
);
CREATE TABLE canonid.saga (
    id uuid NOT NULL,
    start_key uuid NOT NULL,
    name character varying(40) NOT NULL COLLATE pg_catalog."C",
    entity_id uuid NOT NULL,
    steps character varying NOT NULL,
    undoable integer NOT NULL,
    status character varying(12) NOT NULL COLLATE pg_catalog."C",
    step integer NOT NULL,
    failed_step integer,
    work_id uuid,
    doubted boolean DEFAULT false NOT NULL,
    payload bytea,
    started_at timestamp(6) with time zone NOT NULL,
    changed_at timestamp(6) with time zone NOT NULL
);
CREATE TABLE canonid.store_format (
    version integer NOT NULL,
    oldest_format integer
);
CREATE TABLE canonid.subscription (
    name character varying(100) NOT NULL COLLATE pg_catalog."C",
    feed_position bigint NOT NULL,
    CONSTRAINT subscription_feed_position_check CHECK ((feed_position >= 0))
);
CREATE TABLE canonid.suppressed_entity (
    entity_id uuid NOT NULL
);
CREATE TABLE canonid.suppressed_system (
    entity_type character varying(100) NOT NULL COLLATE pg_catalog."C",
    system_name character varying(100) NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE canonid.suppression (
    digest uuid NOT NULL,
    entity_type character varying(100) NOT NULL COLLATE pg_catalog."C",
    system_name character varying(100) NOT NULL COLLATE pg_catalog."C",
    entity_id uuid NOT NULL
);
CREATE TABLE canonid.suppression_key (
    id integer NOT NULL,
    key_check uuid NOT NULL,
    CONSTRAINT suppression_key_id_check CHECK ((id = 1))
);
CREATE TABLE canonid.sync_turn (
    entity_id uuid NOT NULL,
    turns bigint NOT NULL
);
CREATE TABLE canonid.sync_version (
    alias_id uuid NOT NULL,
    version bigint NOT NULL,
    digest uuid,
    agreed_digest uuid,
    settled_version bigint DEFAULT '-9223372036854775807'::bigint NOT NULL,
    due_at timestamp(6) with time zone,
    muted boolean DEFAULT false NOT NULL
);
CREATE TABLE canonid.sync_write (
    turn bigint NOT NULL,
    entity_id uuid NOT NULL,
    system_name character varying(100) NOT NULL COLLATE pg_catalog."C",
    digest uuid NOT NULL,
    echo character varying(10) NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp(6) with time zone NOT NULL,
    version bigint
);
CREATE TABLE canonid.work_kind (
    kind character varying(120) NOT NULL COLLATE pg_catalog."C"
);
CREATE SEQUENCE canonid.work_turn
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3def-7482-b8d8-838dd579bd6a', 'customer', 'sap', '123', '000123', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2027-01-01 10:25:13.71134+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3e25-716e-b830-eaf7a1a5b404', 'customer', 'crm', 'a', 'a', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2027-01-01 10:25:13.76515+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3e2b-705d-82f1-2e6e6f39a413', 'customer', 'crm', 'b', 'b', '01900000-0000-7000-8000-00000000000b', '01900000-0000-7000-8000-00000000000a', NULL, true, '01a2d0c8-3e50-793b-b46b-f6165687b7ae', '2027-01-01 10:25:13.771061+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3e30-7921-ae42-1d6a949669f1', 'customer', 'web', 'O''Brien; "Zoë" \ 東京 😀', 'O''Brien; "Zoë" \ 東京 😀', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2027-01-01 10:25:13.776644+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3e56-7a31-b98b-687cca6aca10', 'customer', 'mail', 'old@example.org', 'Old@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', NULL, true, '01a2d0c8-3e70-7ad3-8983-5825a15470a1', '2027-01-01 10:25:13.814705+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3e69-7cdb-8181-718ada19cb3f', 'customer', 'mail', 'new@example.org', 'New@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2027-01-01 10:25:13.82708+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3e74-7a36-9f1d-eefabf4681b5', 'customer', 'shop', 'split', 'split', '01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4', '01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4', true, true, NULL, '2027-01-01 10:25:13.844667+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3e97-728c-9176-6c39892eff58', 'customer', 'crm', 'd', 'd', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', true, true, NULL, '2027-01-01 10:25:13.879193+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3ee8-77e8-97d4-46ef8e074e3f', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000f', NULL, NULL, NULL, '2020-10-25 00:30:00.123456+00', '2027-01-01 10:25:13.96671+00');
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3ef7-7aa0-b1e6-a3740028020c', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', true, true, NULL, '2027-01-01 10:25:13.975699+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2d0c8-3efb-7091-ab05-49f873507955', 'order', 'portal', '10482', '10482', '01a2d0c8-3efa-7fb5-bd14-af77f79b8908', '01a2d0c8-3efa-7fb5-bd14-af77f79b8908', true, true, NULL, '2027-01-01 10:25:13.979042+00', NULL);
INSERT INTO canonid.apart (one_id, other_id) VALUES ('01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000d');
INSERT INTO canonid.apart (one_id, other_id) VALUES ('01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000a');
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000b', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '01a2d0c8-3e50-793b-b46b-f6165687b7ae', '2027-01-01 10:25:13.80394+00', '2027-01-01 10:25:13.771061+00', NULL, false, 3, 0, 0);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000c', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000b', '01a2d0c8-3e45-7db9-a804-5e76cf0c41b8', '2027-01-01 10:25:13.782432+00', '2027-01-01 10:25:13.776644+00', NULL, false, 2, 0, 0);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01a2d0c8-3efa-7fb5-bd14-af77f79b8908', 'order', '01a2d0c8-3efa-7fb5-bd14-af77f79b8908', NULL, NULL, NULL, '2027-01-01 10:25:13.979042+00', NULL, false, 1, 1, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000e', 'customer', '01900000-0000-7000-8000-00000000000e', NULL, NULL, NULL, '2027-01-01 10:25:13.981657+00', NULL, true, 2, 0, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000a', 'customer', '01900000-0000-7000-8000-00000000000a', NULL, NULL, NULL, '2027-01-01 10:25:13.71134+00', NULL, false, 13, 6, 3);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000f', 'customer', '01900000-0000-7000-8000-00000000000f', NULL, NULL, NULL, '2020-10-25 00:30:00.123456+00', NULL, false, 2, 0, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000d', 'customer', '01900000-0000-7000-8000-00000000000d', NULL, NULL, NULL, '2027-01-01 10:25:13.879193+00', NULL, false, 7, 2, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4', 'customer', '01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4', NULL, NULL, NULL, '2027-01-01 10:25:13.846786+00', '01900000-0000-7000-8000-00000000000a', false, 1, 1, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01a2d0c8-4102-7fed-b367-78e723f21375', 'subscriber', '01a2d0c8-4102-7fed-b367-78e723f21375', NULL, NULL, NULL, '2027-01-01 10:25:14.499066+00', NULL, true, 3, 0, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01a2d0c8-4100-769e-8b7d-872d1be631d6', 'subscriber', '01a2d0c8-4100-769e-8b7d-872d1be631d6', NULL, NULL, NULL, '2027-01-01 10:25:14.496481+00', NULL, true, 5, 0, 1);
INSERT INTO canonid.feed_head (id, feed_position) VALUES (1, 12);
INSERT INTO canonid.inbox_version (kind, entity_id, version) VALUES ('inbox:billing', '01900000-0000-7000-8000-000000000010', 5);
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 1, 1, '2027-01-01 10:25:13.71134+00', NULL, 'CREATED', 'I P01a2d0c8-3def-7482-b8d8-838dd579bd6a', 'steward', 'sample', '2027-01-01 10:25:13.729566+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('00000000-0000-0000-0000-000000000000', 2, 2, '2027-01-01 10:25:13.731108+00', NULL, 'RULES_CHANGED', '', 'steward', 'sample', '2027-01-01 10:25:13.752112+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 3, 3, '2027-01-01 10:25:13.76515+00', NULL, 'ALIASED', 'P01a2d0c8-3e25-716e-b830-eaf7a1a5b404', 'steward', 'sample', '2027-01-01 10:25:13.770532+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000b', 4, 4, '2027-01-01 10:25:13.771061+00', NULL, 'CREATED', 'I P01a2d0c8-3e2b-705d-82f1-2e6e6f39a413', 'steward', 'sample', '2027-01-01 10:25:13.775219+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000c', 5, 5, '2027-01-01 10:25:13.776644+00', NULL, 'CREATED', 'I P01a2d0c8-3e30-7921-ae42-1d6a949669f1', 'steward', 'sample', '2027-01-01 10:25:13.780062+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000b', 6, 6, '2027-01-01 10:25:13.782432+00', '01900000-0000-7000-8000-00000000000c', 'MERGED', 'I01900000-0000-7000-8000-00000000000c P01a2d0c8-3e30-7921-ae42-1d6a949669f1', 'steward', 'sample', '2027-01-01 10:25:13.802466+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 7, 7, '2027-01-01 10:25:13.80394+00', '01900000-0000-7000-8000-00000000000b', 'MERGED', 'I01900000-0000-7000-8000-00000000000b I01900000-0000-7000-8000-00000000000c S01a2d0c8-3e2b-705d-82f1-2e6e6f39a413 P01a2d0c8-3e30-7921-ae42-1d6a949669f1', 'steward', 'sample', '2027-01-01 10:25:13.813589+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 8, 8, '2027-01-01 10:25:13.814705+00', NULL, 'ALIASED', 'P01a2d0c8-3e56-7a31-b98b-687cca6aca10', 'steward', 'sample', '2027-01-01 10:25:13.81798+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 9, 9, '2027-01-01 10:25:13.82708+00', NULL, 'ALIASED', 'S01a2d0c8-3e69-7cdb-8181-718ada19cb3f', 'steward', 'sample', '2027-01-01 10:25:13.836616+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 10, 10, '2027-01-01 10:25:13.837673+00', NULL, 'MADE_PRIMARY', 'S01a2d0c8-3e56-7a31-b98b-687cca6aca10 P01a2d0c8-3e69-7cdb-8181-718ada19cb3f', 'steward', 'sample', '2027-01-01 10:25:13.843786+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 11, 11, '2027-01-01 10:25:13.844667+00', NULL, 'ALIASED', 'P01a2d0c8-3e74-7a36-9f1d-eefabf4681b5', 'steward', 'sample', '2027-01-01 10:25:13.84616+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 12, 12, '2027-01-01 10:25:13.846786+00', '01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4', 'SPLIT', 'I01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4>01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4 P01a2d0c8-3e74-7a36-9f1d-eefabf4681b5>01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4', 'steward', 'sample', '2027-01-01 10:25:13.857429+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000d', 13, NULL, '2027-01-01 10:25:13.879193+00', NULL, 'CREATED', 'I P01a2d0c8-3e97-728c-9176-6c39892eff58', 'steward', 'sample', '2027-01-01 10:25:13.883023+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 14, NULL, '2027-01-01 10:25:13.884113+00', '01900000-0000-7000-8000-00000000000d', 'MERGED', 'I01900000-0000-7000-8000-00000000000d S01a2d0c8-3e97-728c-9176-6c39892eff58', 'steward', 'sample', '2027-01-01 10:25:13.892186+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 15, NULL, '2027-01-01 10:25:13.893517+00', '01900000-0000-7000-8000-00000000000d', 'UNMERGED', 'I01900000-0000-7000-8000-00000000000d>01900000-0000-7000-8000-00000000000d P01a2d0c8-3e97-728c-9176-6c39892eff58>01900000-0000-7000-8000-00000000000d', 'steward', 'sample', '2027-01-01 10:25:13.91262+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 16, NULL, '2027-01-01 10:25:13.914926+00', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample', '2027-01-01 10:25:13.926552+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 17, NULL, '2027-01-01 10:25:13.929003+00', '01900000-0000-7000-8000-00000000000d', 'MERGE_ALLOWED', '', 'steward', 'sample', '2027-01-01 10:25:13.939641+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000a', 18, NULL, '2027-01-01 10:25:13.940499+00', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample', '2027-01-01 10:25:13.9478+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000f', 19, NULL, '2027-01-01 10:25:13.951931+00', NULL, 'CREATED', 'I P01a2d0c8-3ee8-77e8-97d4-46ef8e074e3f', 'steward', 'sample', '2027-01-01 10:25:13.96482+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000f', 20, NULL, '2027-01-01 10:25:13.96671+00', NULL, 'RETIRED', 'R01a2d0c8-3ee8-77e8-97d4-46ef8e074e3f', 'steward', 'sample', '2027-01-01 10:25:13.973627+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000d', 21, NULL, '2027-01-01 10:25:13.975699+00', NULL, 'ALIASED', 'P01a2d0c8-3ef7-7aa0-b1e6-a3740028020c', 'steward', 'sample', '2027-01-01 10:25:13.977392+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01a2d0c8-3efa-7fb5-bd14-af77f79b8908', 22, NULL, '2027-01-01 10:25:13.979042+00', NULL, 'CREATED', 'I P01a2d0c8-3efb-7091-ab05-49f873507955', 'steward', 'sample', '2027-01-01 10:25:13.980541+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000e', 23, NULL, '2027-01-01 10:25:13.981657+00', NULL, 'CREATED', 'I P01a2d0c8-3efd-79e5-bea8-a90380c20ce7', 'steward', NULL, '2027-01-01 10:25:13.983177+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01900000-0000-7000-8000-00000000000e', 24, NULL, '2027-01-01 10:25:13.985806+00', NULL, 'ERASED', 'I E01a2d0c8-3efd-79e5-bea8-a90380c20ce7', 'steward', 'sample', '2027-01-01 10:25:14.042925+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01a2d0c8-4100-769e-8b7d-872d1be631d6', 25, NULL, '2027-01-01 10:25:14.496481+00', NULL, 'CREATED', 'I P01a2d0c8-4100-7789-8b7e-505220705463', 'anonymous', NULL, '2027-01-01 10:25:14.498509+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01a2d0c8-4102-7fed-b367-78e723f21375', 26, NULL, '2027-01-01 10:25:14.499066+00', NULL, 'CREATED', 'I P01a2d0c8-4103-70e6-b175-42e854406ef6', 'anonymous', NULL, '2027-01-01 10:25:14.500314+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01a2d0c8-4102-7fed-b367-78e723f21375', 27, NULL, '2027-01-01 10:25:14.501211+00', '01a2d0c8-4100-769e-8b7d-872d1be631d6', 'MOVED', 'P01a2d0c8-4103-70e6-b175-42e854406ef6>01a2d0c8-4100-769e-8b7d-872d1be631d6', 'anonymous', NULL, '2027-01-01 10:25:14.510648+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01a2d0c8-4100-769e-8b7d-872d1be631d6', 28, NULL, '2027-01-01 10:25:14.515513+00', NULL, 'SUPPRESSED', '', 'anonymous', NULL, '2027-01-01 10:25:14.55651+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01a2d0c8-4100-769e-8b7d-872d1be631d6', 29, NULL, '2027-01-01 10:25:14.515513+00', NULL, 'ERASED', 'I E01a2d0c8-4100-7789-8b7e-505220705463 E01a2d0c8-4103-70e6-b175-42e854406ef6', 'anonymous', NULL, '2027-01-01 10:25:14.556592+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01a2d0c8-4102-7fed-b367-78e723f21375', 30, NULL, '2027-01-01 10:25:14.557528+00', NULL, 'ERASED', 'I', 'anonymous', NULL, '2027-01-01 10:25:14.568855+00');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason, stored_at) VALUES ('01a2d0c8-4100-769e-8b7d-872d1be631d6', 31, NULL, '2027-01-01 10:25:14.569637+00', NULL, 'UNSUPPRESSED', '', 'anonymous', NULL, '2027-01-01 10:25:14.572758+00');
INSERT INTO canonid.kit_format (version, oldest_format) VALUES (1, 1);
INSERT INTO canonid.number_counter (series, business_day, last_used) VALUES ('invoice', '2026-12-25', 41);
INSERT INTO canonid.operator_action (id, subject_id, entity_id, kind, acted_at, actor, reason) VALUES ('01a2d0c8-40fd-7860-8ce6-10663b3f897b', '12e7139b-70bc-1659-bf8a-80d4e94a9279', '01900000-0000-7000-8000-00000000000d', 'DISCARD', '2027-01-01 10:25:14.494178+00', 'steward', 'sample');
INSERT INTO canonid.review (id, entity_type, one_id, other_id, status, opened_at, closed_at, joined_to, actor, reason) VALUES ('01a2d0c8-40bd-7c93-9d0a-a99fd4ecf134', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000f', 'DISMISSED', '2027-01-01 10:25:14.412652+00', '2027-01-01 10:25:14.441044+00', NULL, 'steward', 'sample');
INSERT INTO canonid.review (id, entity_type, one_id, other_id, status, opened_at, closed_at, joined_to, actor, reason) VALUES ('01a2d0c8-40e9-711f-9a14-70199325a35a', 'customer', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000d', 'OPEN', '2027-01-01 10:25:14.464124+00', NULL, NULL, NULL, NULL);
INSERT INTO canonid.review (id, entity_type, one_id, other_id, status, opened_at, closed_at, joined_to, actor, reason) VALUES ('01a2d0c8-40f5-70c8-b11d-582666bad1c4', 'customer', '01900000-0000-7000-8000-00000000000d', '01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4', 'OPEN', '2027-01-01 10:25:14.478181+00', NULL, NULL, NULL, NULL);
INSERT INTO canonid.review_ground (id, review_id, one_id, other_id, tenure_id, proposed_at, actor, reason) VALUES ('01a2d0c8-40c0-7389-a9fe-3faef6dd90ff', '01a2d0c8-40bd-7c93-9d0a-a99fd4ecf134', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000f', NULL, '2027-01-01 10:25:14.412652+00', 'steward', 'same street');
INSERT INTO canonid.review_ground (id, review_id, one_id, other_id, tenure_id, proposed_at, actor, reason) VALUES ('01a2d0c8-40e9-7b8b-9a15-f5e072170519', '01a2d0c8-40e9-711f-9a14-70199325a35a', '01900000-0000-7000-8000-00000000000f', NULL, '01a2d0c8-3ef7-7aa0-b1e6-a3740028020c', '2027-01-01 10:25:14.464124+00', 'steward', 'on an old receipt');
INSERT INTO canonid.review_ground (id, review_id, one_id, other_id, tenure_id, proposed_at, actor, reason) VALUES ('01a2d0c8-40f5-7afc-b11e-7611fc2100f6', '01a2d0c8-40f5-70c8-b11d-582666bad1c4', '01900000-0000-7000-8000-00000000000d', '01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4', NULL, '2027-01-01 10:25:14.478181+00', 'steward', 'both paid at till 7');
INSERT INTO canonid.review_open (review_id, low_id, high_id) VALUES ('01a2d0c8-40e9-711f-9a14-70199325a35a', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000f');
INSERT INTO canonid.review_open (review_id, low_id, high_id) VALUES ('01a2d0c8-40f5-70c8-b11d-582666bad1c4', '01900000-0000-7000-8000-00000000000d', '01a2d0c8-3e79-7bb2-9e4a-fce3ac886ad4');
INSERT INTO canonid.rule_set (id, revision, properties, extension) VALUES (1, '0f015455-0c24-4f56-9137-65ea2c86332a', 'customer.cap=50
customer.mail.matching=ignore-case
customer.mail.multi-valued=true
customer.sap.matching=ignore-leading-zeros
customer.sap.pattern=\\d+
customer.stewards=steward
customer.tax.placeholders=-
customer.tax.refuse-merge-clash=true
customer.tax.writers=tax-office
', 'dev.canonid:identity-kit');
INSERT INTO canonid.saga (id, start_key, name, entity_id, steps, undoable, status, step, failed_step, work_id, doubted, payload, started_at, changed_at) VALUES ('01a2d0c8-4038-79c6-abcb-b0cc93743332', '38e9af9d-e77a-d6c9-c869-0be9d6432a5d', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', 1, 'COMPLETED', 1, NULL, NULL, false, NULL, '2027-01-01 10:25:14.297105+00', '2027-01-01 10:25:14.334425+00');
INSERT INTO canonid.saga (id, start_key, name, entity_id, steps, undoable, status, step, failed_step, work_id, doubted, payload, started_at, changed_at) VALUES ('01a2d0c8-4062-7289-946b-4c560a91e244', '988e00e7-53ba-6b01-411f-c0612b5e89cb', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', 1, 'RUNNING', 1, NULL, '8e5b01cc-4396-43d1-caef-5f23fd8c7089', true, '\x74776f206974656d73', '2027-01-01 10:25:14.338543+00', '2027-01-01 10:25:14.378207+00');
INSERT INTO canonid.store_format (version, oldest_format) VALUES (8, 8);
INSERT INTO canonid.subscription (name, feed_position) VALUES ('index', 5);
INSERT INTO canonid.suppressed_entity (entity_id) VALUES ('01a2d0c8-4100-769e-8b7d-872d1be631d6');
INSERT INTO canonid.suppressed_system (entity_type, system_name) VALUES ('subscriber', 'newsletter');
INSERT INTO canonid.suppressed_system (entity_type, system_name) VALUES ('subscriber', 'till');
INSERT INTO canonid.suppression (digest, entity_type, system_name, entity_id) VALUES ('3a67d600-8c09-de9f-abe7-90d188e3cff8', 'subscriber', 'newsletter', '01a2d0c8-4100-769e-8b7d-872d1be631d6');
INSERT INTO canonid.suppression_key (id, key_check) VALUES (1, '54051d83-c8bc-c9c0-e077-94f1f76f2b4b');
INSERT INTO canonid.sync_turn (entity_id, turns) VALUES ('01900000-0000-7000-8000-00000000000a', 2);
INSERT INTO canonid.sync_version (alias_id, version, digest, agreed_digest, settled_version, due_at, muted) VALUES ('01a2d0c8-3e25-716e-b830-eaf7a1a5b404', 5, '43152cc9-7f45-7f27-c065-d352c054743e', '43152cc9-7f45-7f27-c065-d352c054743e', 5, NULL, false);
INSERT INTO canonid.sync_write (turn, entity_id, system_name, digest, echo, expires_at, version) VALUES (5, '01900000-0000-7000-8000-00000000000a', 'crm', 'deae0906-0dcc-8c1b-089b-d48a9c05efeb', 'EXPECTED', '2036-12-29 10:25:14.410175+00', NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('367e6cff-c0b7-84c3-a225-6cc6804c05e9', 'outbox:events', NULL, '01900000-0000-7000-8000-000000000010', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.086014+00', NULL, NULL, NULL, '2027-01-01 10:25:14.094303+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('8237f31d-cf8c-98b4-bdf2-a3f7ff15e273', 'outbox:events', 'held', '01900000-0000-7000-8000-000000000010', 'HELD', 1, 0, false, false, 4, 'd1557bdb-ed48-7b7b-2783-c927b0811060', NULL, '2027-01-01 10:25:14.12082+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000d6f726465722e6368616e6765640000000468656c640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000133ffffffff', NULL, 0, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('d1557bdb-ed48-7b7b-2783-c927b0811060', 'outbox:events', 'dead', '01900000-0000-7000-8000-000000000010', 'DEAD', 2, 1, true, false, 3, NULL, NULL, '2027-01-01 10:25:14.102911+00', NULL, NULL, '2027-01-01 10:25:14.113542+00', NULL, NULL, NULL, NULL, NULL, NULL, 'java.io.IOException: broker down', '\x0000000d6f726465722e6368616e67656400000004646561640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000132ffffffff', NULL, 0, '2027-01-01 10:25:14.109911+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('6a8e4998-dff7-80d9-ccd1-c68d3cff079e', 'inbox:billing', NULL, '01900000-0000-7000-8000-000000000010', 'DONE', 0, 0, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.147645+00', NULL, NULL, NULL, '2027-01-01 10:25:14.147645+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('c1946fb6-81a2-328b-58dd-18d7b298234a', 'inbox:billing', NULL, '01900000-0000-7000-8000-000000000010', 'DONE', 0, 0, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.160009+00', NULL, NULL, NULL, '2027-01-01 10:25:14.160009+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('87cf1166-f7ef-7a91-1f07-d36df5b7df16', 'inbox:billing', 'parked', '01900000-0000-7000-8000-000000000010', 'PARKED', 1, 0, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.183525+00', '2036-12-29 10:25:14.187268+00', '2036-12-29 10:25:14.187268+00', NULL, NULL, 'order', 'billing', '01900000-0000-7000-8000-000000000010', NULL, NULL, NULL, '\x0000000d6f726465722e6368616e676564000000067061726b65640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000136ffffffff', NULL, 0, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('0689574c-95a1-18dd-4a24-5f3c54b4cd37', 'call:billing.create', 'accepted', '01900000-0000-7000-8000-000000000010', 'WAITING', 2, 1, true, false, NULL, NULL, '67662f5b-58a9-dd59-bed9-dea4a50fe5bb', '2027-01-01 10:25:14.192648+00', '2036-12-29 10:25:14.192648+00', '2036-12-29 10:25:14.192648+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000861636365707465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000000000085054383736303048ffffffffffffffffffffffff', '\x0000000750454e44494e4700000004747275650000000566616c7365000000013100000025000000084143434550544544ffffffff000000057265662d31ffffffffffffffff00000000', 0, '2027-01-01 10:25:14.208442+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('05f1a902-6adc-70d3-e6af-c43c1d363be5', 'call:billing.create', 'refused', '01900000-0000-7000-8000-000000000010', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.195109+00', NULL, NULL, '2027-01-01 10:25:14.224235+00', '2027-01-01 10:25:14.22354+00', NULL, NULL, NULL, NULL, NULL, 'no credit', '\x00000007726566757365640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffffffffffff', '\x000000075245465553454400000004747275650000000566616c73650000000131000000280000000752454655534544ffffffffffffffff000000096e6f20637265646974ffffffff00000000', 0, '2027-01-01 10:25:14.22175+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('e8664850-8624-a0c1-b124-146f6757fe43', 'call:billing.create', 'unknown', '01900000-0000-7000-8000-000000000010', 'UNKNOWN', 2, 1, true, false, NULL, NULL, NULL, '2027-01-01 10:25:14.196089+00', NULL, NULL, '2027-01-01 10:25:14.24304+00', NULL, NULL, NULL, NULL, NULL, NULL, 'timed out', '\x00000007756e6b6e6f776e0000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffffffffffff', '\x00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000', 0, '2027-01-01 10:25:14.241677+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('fa309129-9638-86e1-d5ec-fbd613e1b581', 'call:billing.create', 'pending', '01900000-0000-7000-8000-000000000010', 'READY', 0, 0, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.247108+00', '2027-01-01 10:25:14.247108+00', '2036-12-29 10:25:14.247108+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000770656e64696e670000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000500ff275c0a000000085054383736303048ffffffffffffffffffffffff', NULL, 0, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('f7182420-9162-ceb9-2eb5-e464b4876b28', 'call:saga/checkout/reserve', '01a2d0c8-400c-75bf-96f2-e2a3ce7b508f/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.258206+00', NULL, NULL, NULL, '2027-01-01 10:25:14.273195+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002c30316132643063382d343030632d373562662d393666322d6532613363653762353038662f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', 0, '2027-01-01 10:25:14.272521+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('87aa771c-c768-8fee-0cac-47f73714f587', 'call:saga/checkout/charge', '01a2d0c8-400c-75bf-96f2-e2a3ce7b508f/charge', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.277194+00', NULL, NULL, NULL, '2027-01-01 10:25:14.283862+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002b30316132643063382d343030632d373562662d393666322d6532613363653762353038662f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', 0, '2027-01-01 10:25:14.283315+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('dbe1bdbb-dd9c-17c2-1eb2-b82f391d3ee3', 'call:saga/checkout/reserve', '01a2d0c8-4038-79c6-abcb-b0cc93743332/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.299779+00', NULL, NULL, NULL, '2027-01-01 10:25:14.31511+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002c30316132643063382d343033382d373963362d616263622d6230636339333734333333322f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', 0, '2027-01-01 10:25:14.314211+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('b7bb826e-a41c-b8d0-5518-ad2269aa7fd2', 'call:saga/checkout/charge', '01a2d0c8-4038-79c6-abcb-b0cc93743332/charge', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.319657+00', NULL, NULL, NULL, '2027-01-01 10:25:14.331246+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002b30316132643063382d343033382d373963362d616263622d6230636339333734333333322f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', 0, '2027-01-01 10:25:14.33069+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('6112a116-374e-d214-2b93-399398beb256', 'call:saga/checkout/reserve', '01a2d0c8-4062-7289-946b-4c560a91e244/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.341176+00', NULL, NULL, NULL, '2027-01-01 10:25:14.362914+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002c30316132643063382d343036322d373238392d393436622d3463353630613931653234342f726573657276650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', 0, '2027-01-01 10:25:14.361961+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('8e5b01cc-4396-43d1-caef-5f23fd8c7089', 'call:saga/checkout/charge', '01a2d0c8-4062-7289-946b-4c560a91e244/charge', '01900000-0000-7000-8000-000000000011', 'UNKNOWN', 2, 1, true, false, NULL, NULL, NULL, '2027-01-01 10:25:14.374722+00', NULL, NULL, '2027-01-01 10:25:14.388662+00', NULL, NULL, NULL, NULL, NULL, NULL, 'timed out', '\x0000002b30316132643063382d343036322d373238392d393436622d3463353630613931653234342f6368617267650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffffffffffff', '\x00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000', 0, '2027-01-01 10:25:14.387146+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress, earlier_attempts, unanswered_at) VALUES ('12e7139b-70bc-1659-bf8a-80d4e94a9279', 'call:mail.send', 'unwanted', '01900000-0000-7000-8000-00000000000d', 'DISCARDED', 1, 0, false, false, NULL, NULL, NULL, '2027-01-01 10:25:14.488081+00', NULL, NULL, NULL, '2027-01-01 10:25:14.491352+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x00000008756e77616e7465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030306400000000ffffffffffffffffffffffffffffffff', NULL, 0, NULL);
INSERT INTO canonid.work_kind (kind) VALUES ('outbox:events');
INSERT INTO canonid.work_kind (kind) VALUES ('call:billing.create');
INSERT INTO canonid.work_kind (kind) VALUES ('callback:billing.create');
INSERT INTO canonid.work_kind (kind) VALUES ('orphan:billing.create');
INSERT INTO canonid.work_kind (kind) VALUES ('call:saga/checkout/charge');
INSERT INTO canonid.work_kind (kind) VALUES ('call:saga/checkout/reserve');
INSERT INTO canonid.work_kind (kind) VALUES ('call:saga/checkout/reserve/undo');
INSERT INTO canonid.work_kind (kind) VALUES ('callback:saga/checkout/charge');
INSERT INTO canonid.work_kind (kind) VALUES ('callback:saga/checkout/reserve');
INSERT INTO canonid.work_kind (kind) VALUES ('callback:saga/checkout/reserve/undo');
INSERT INTO canonid.work_kind (kind) VALUES ('orphan:saga/checkout/charge');
INSERT INTO canonid.work_kind (kind) VALUES ('orphan:saga/checkout/reserve');
INSERT INTO canonid.work_kind (kind) VALUES ('orphan:saga/checkout/reserve/undo');
SELECT pg_catalog.setval('canonid.journal_seq', 31, true);
SELECT pg_catalog.setval('canonid.work_turn', 5, true);
ALTER TABLE ONLY canonid.alias
    ADD CONSTRAINT alias_one_holder UNIQUE (system_name, match_key, entity_type, live) INCLUDE (survivor_id, external_id);
ALTER TABLE ONLY canonid.alias
    ADD CONSTRAINT alias_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.apart
    ADD CONSTRAINT apart_pkey PRIMARY KEY (one_id, other_id);
ALTER TABLE ONLY canonid.entity
    ADD CONSTRAINT entity_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.feed_head
    ADD CONSTRAINT feed_head_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.inbox_version
    ADD CONSTRAINT inbox_version_pkey PRIMARY KEY (entity_id, kind);
ALTER TABLE ONLY canonid.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (entity_id, seq);
ALTER TABLE ONLY canonid.kit_format
    ADD CONSTRAINT kit_format_pkey PRIMARY KEY (version);
ALTER TABLE ONLY canonid.number_counter
    ADD CONSTRAINT number_counter_pkey PRIMARY KEY (series, business_day);
ALTER TABLE ONLY canonid.operator_action
    ADD CONSTRAINT operator_action_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.review_ground
    ADD CONSTRAINT review_ground_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.review_open
    ADD CONSTRAINT review_one_a_pair UNIQUE (low_id, high_id);
ALTER TABLE ONLY canonid.review_open
    ADD CONSTRAINT review_open_pkey PRIMARY KEY (review_id);
ALTER TABLE ONLY canonid.review
    ADD CONSTRAINT review_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.rule_set
    ADD CONSTRAINT rule_set_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.saga
    ADD CONSTRAINT saga_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.saga
    ADD CONSTRAINT saga_start_key_key UNIQUE (start_key);
ALTER TABLE ONLY canonid.store_format
    ADD CONSTRAINT store_format_pkey PRIMARY KEY (version);
ALTER TABLE ONLY canonid.subscription
    ADD CONSTRAINT subscription_pkey PRIMARY KEY (name);
ALTER TABLE ONLY canonid.suppressed_entity
    ADD CONSTRAINT suppressed_entity_pkey PRIMARY KEY (entity_id);
ALTER TABLE ONLY canonid.suppressed_system
    ADD CONSTRAINT suppressed_system_pkey PRIMARY KEY (entity_type, system_name);
ALTER TABLE ONLY canonid.suppression_key
    ADD CONSTRAINT suppression_key_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.suppression
    ADD CONSTRAINT suppression_pkey PRIMARY KEY (digest);
ALTER TABLE ONLY canonid.sync_turn
    ADD CONSTRAINT sync_turn_pkey PRIMARY KEY (entity_id);
ALTER TABLE ONLY canonid.sync_version
    ADD CONSTRAINT sync_version_pkey PRIMARY KEY (alias_id);
ALTER TABLE ONLY canonid.sync_write
    ADD CONSTRAINT sync_write_pkey PRIMARY KEY (turn);
ALTER TABLE ONLY canonid.work_kind
    ADD CONSTRAINT work_kind_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY canonid.work
    ADD CONSTRAINT work_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX alias_one_primary ON canonid.alias USING btree (survivor_id, system_name COLLATE "POSIX", is_primary);
CREATE INDEX entity_members ON canonid.entity USING btree (survivor_id) WHERE (survivor_id <> id);
CREATE INDEX journal_feed ON canonid.journal USING btree (feed_position, seq);
CREATE INDEX journal_other ON canonid.journal USING btree (other_id) WHERE (other_id IS NOT NULL);
CREATE INDEX journal_reasons ON canonid.journal USING btree (seq) WHERE (reason IS NOT NULL);
CREATE INDEX operator_action_reasons ON canonid.operator_action USING btree (entity_id) WHERE (reason IS NOT NULL);
CREATE INDEX operator_action_subject ON canonid.operator_action USING btree (subject_id);
CREATE INDEX review_closed ON canonid.review USING btree (closed_at, id);
CREATE INDEX review_ground_review ON canonid.review_ground USING btree (review_id);
CREATE INDEX review_one ON canonid.review USING btree (one_id);
CREATE INDEX review_open_high ON canonid.review_open USING btree (high_id);
CREATE INDEX review_other ON canonid.review USING btree (other_id);
CREATE INDEX saga_entity ON canonid.saga USING btree (entity_id);
CREATE INDEX saga_status ON canonid.saga USING btree (status, changed_at);
CREATE INDEX suppression_system ON canonid.suppression USING btree (entity_type, system_name);
CREATE INDEX sync_version_due ON canonid.sync_version USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX sync_write_entity ON canonid.sync_write USING btree (entity_id, system_name, expires_at);
CREATE INDEX sync_write_expiry ON canonid.sync_write USING btree (expires_at);
CREATE INDEX work_at_rest ON canonid.work USING btree (state, created_at, id) WHERE ((state)::text = ANY ((ARRAY['PARKED'::character varying, 'WAITING'::character varying, 'UNKNOWN'::character varying, 'LATE'::character varying, 'DEAD'::character varying])::text[]));
CREATE INDEX work_behind ON canonid.work USING btree (behind) WHERE (behind IS NOT NULL);
CREATE INDEX work_due ON canonid.work USING btree (kind, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX work_entity ON canonid.work USING btree (entity_id, kind, turn DESC) WHERE (entity_id IS NOT NULL);
CREATE INDEX work_failed ON canonid.work USING btree (failed_at) WHERE (failed_at IS NOT NULL);
CREATE INDEX work_finished ON canonid.work USING btree (finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX work_highest_turn ON canonid.work USING btree (abs(turn)) WHERE (abs(turn) IS NOT NULL);
CREATE INDEX work_open ON canonid.work USING btree (state, id) WHERE (((state)::text <> 'DONE'::text) AND ((state)::text <> 'DISCARDED'::text));
CREATE INDEX work_reference ON canonid.work USING btree (reference) WHERE (reference IS NOT NULL);
CREATE INDEX work_sent ON canonid.work USING btree (entity_id, in_doubt, state) WHERE ((turn > 0) AND (in_doubt OR ((state)::text = 'RUNNING'::text)));
CREATE INDEX work_wait_entity ON canonid.work USING btree (wait_entity) WHERE (wait_entity IS NOT NULL);
CREATE INDEX work_wait_key ON canonid.work USING btree (wait_key) WHERE (wait_key IS NOT NULL);
