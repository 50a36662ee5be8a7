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
CREATE TABLE canonid.canonid_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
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
 SELECT alias.survivor_id AS canonical_id,
    alias.entity_type,
    alias.system_name,
    alias.external_id
   FROM canonid.alias
  WHERE (alias.live = true);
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
    reason character varying(2000)
);
CREATE TABLE canonid.number_counter (
    series character varying(50) NOT NULL COLLATE pg_catalog."C",
    business_day date NOT NULL,
    last_used bigint NOT NULL
);
CREATE TABLE canonid.rule_set (
    id integer NOT NULL,
    revision uuid NOT NULL,
    properties character varying NOT NULL,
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
    version integer NOT NULL
);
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
    progress bytea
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
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-82c4-750d-8c3b-d78a3fb91e45', 'customer', 'sap', '123', '000123', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2026-12-26 06:47:14.357974+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-830b-7f18-ae3c-a76e9740cda1', 'customer', 'crm', 'a', 'a', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2026-12-26 06:47:14.439149+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-8311-796b-80d0-c160a21699c1', 'customer', 'crm', 'b', 'b', '01900000-0000-7000-8000-00000000000b', '01900000-0000-7000-8000-00000000000a', NULL, true, '01a2b11a-8333-7a31-ab26-7b4037a7ea35', '2026-12-26 06:47:14.448138+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-8316-70ac-97eb-cdfc45cea7c5', 'customer', 'web', 'O''Brien; "Zoë" \ 東京 😀', 'O''Brien; "Zoë" \ 東京 😀', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2026-12-26 06:47:14.452659+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-8341-788f-b150-ce640f595390', 'customer', 'mail', 'old@example.org', 'Old@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', NULL, true, '01a2b11a-8358-721a-9209-fc9a5646a97d', '2026-12-26 06:47:14.491422+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-834f-7d6b-9888-ffc25e0c4cdf', 'customer', 'mail', 'new@example.org', 'New@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2026-12-26 06:47:14.506556+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-835f-76a4-b9af-00c9e42fc174', 'customer', 'shop', 'split', 'split', '01a2b11a-8366-70f3-ac16-007e5694ce77', '01a2b11a-8366-70f3-ac16-007e5694ce77', true, true, NULL, '2026-12-26 06:47:14.52365+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-8381-7333-9021-35fd20c89c29', 'customer', 'crm', 'd', 'd', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', true, true, NULL, '2026-12-26 06:47:14.559781+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-83b1-7787-a86a-5e439209df5f', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000f', NULL, NULL, NULL, '2020-10-25 00:30:00.123456+00', '2026-12-26 06:47:14.612302+00');
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-83bd-7cde-b226-ed10f1580f64', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', true, true, NULL, '2026-12-26 06:47:14.617452+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2b11a-83c0-7c41-a4c3-0a75dda5d6d6', 'order', 'portal', '10482', '10482', '01a2b11a-83c0-7bed-a4c2-68c93502a1e3', '01a2b11a-83c0-7bed-a4c2-68c93502a1e3', true, true, NULL, '2026-12-26 06:47:14.624735+00', NULL);
INSERT INTO canonid.apart (one_id, other_id) VALUES ('01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000d');
INSERT INTO canonid.apart (one_id, other_id) VALUES ('01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000a');
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"canonid"', NULL, 'postgres', '2026-12-26 06:47:14.23583', 0, true);
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (1, '1', 'identity map', 'SQL', 'V1__identity_map.sql', 373476337, 'postgres', '2026-12-26 06:47:14.23583', 17, true);
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (2, '2', 'work', 'SQL', 'V2__work.sql', -2119410119, 'postgres', '2026-12-26 06:47:14.23583', 14, true);
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (3, '3', 'flows', 'SQL', 'V3__flows.sql', -1839044868, 'postgres', '2026-12-26 06:47:14.23583', 6, true);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000b', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '01a2b11a-8333-7a31-ab26-7b4037a7ea35', '2026-12-26 06:47:14.475064+00', '2026-12-26 06:47:14.448138+00', NULL, false, 3, 0, 0);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000c', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000b', '01a2b11a-8322-79b3-a397-bb3ce5796eb6', '2026-12-26 06:47:14.457329+00', '2026-12-26 06:47:14.452659+00', NULL, false, 2, 0, 0);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01a2b11a-8366-70f3-ac16-007e5694ce77', 'customer', '01a2b11a-8366-70f3-ac16-007e5694ce77', NULL, NULL, NULL, '2026-12-26 06:47:14.531433+00', '01900000-0000-7000-8000-00000000000a', false, 1, 1, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000a', 'customer', '01900000-0000-7000-8000-00000000000a', NULL, NULL, NULL, '2026-12-26 06:47:14.357974+00', NULL, false, 13, 6, 3);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000f', 'customer', '01900000-0000-7000-8000-00000000000f', NULL, NULL, NULL, '2020-10-25 00:30:00.123456+00', NULL, false, 2, 0, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000d', 'customer', '01900000-0000-7000-8000-00000000000d', NULL, NULL, NULL, '2026-12-26 06:47:14.559781+00', NULL, false, 7, 2, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01a2b11a-83c0-7bed-a4c2-68c93502a1e3', 'order', '01a2b11a-83c0-7bed-a4c2-68c93502a1e3', NULL, NULL, NULL, '2026-12-26 06:47:14.624735+00', NULL, false, 1, 1, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000e', 'customer', '01900000-0000-7000-8000-00000000000e', NULL, NULL, NULL, '2026-12-26 06:47:14.627256+00', NULL, true, 2, 0, 1);
INSERT INTO canonid.feed_head (id, feed_position) VALUES (1, 12);
INSERT INTO canonid.inbox_version (kind, entity_id, version) VALUES ('inbox:billing', '01900000-0000-7000-8000-000000000010', 5);
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 1, 1, '2026-12-26 06:47:14.357974+00', NULL, 'CREATED', 'I P01a2b11a-82c4-750d-8c3b-d78a3fb91e45', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('00000000-0000-0000-0000-000000000000', 2, 2, '2026-12-26 06:47:14.399854+00', NULL, 'RULES_CHANGED', '', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 3, 3, '2026-12-26 06:47:14.439149+00', NULL, 'ALIASED', 'P01a2b11a-830b-7f18-ae3c-a76e9740cda1', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000b', 4, 4, '2026-12-26 06:47:14.448138+00', NULL, 'CREATED', 'I P01a2b11a-8311-796b-80d0-c160a21699c1', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000c', 5, 5, '2026-12-26 06:47:14.452659+00', NULL, 'CREATED', 'I P01a2b11a-8316-70ac-97eb-cdfc45cea7c5', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000b', 6, 6, '2026-12-26 06:47:14.457329+00', '01900000-0000-7000-8000-00000000000c', 'MERGED', 'I01900000-0000-7000-8000-00000000000c P01a2b11a-8316-70ac-97eb-cdfc45cea7c5', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 7, 7, '2026-12-26 06:47:14.475064+00', '01900000-0000-7000-8000-00000000000b', 'MERGED', 'I01900000-0000-7000-8000-00000000000b I01900000-0000-7000-8000-00000000000c S01a2b11a-8311-796b-80d0-c160a21699c1 P01a2b11a-8316-70ac-97eb-cdfc45cea7c5', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 8, 8, '2026-12-26 06:47:14.491422+00', NULL, 'ALIASED', 'P01a2b11a-8341-788f-b150-ce640f595390', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 9, 9, '2026-12-26 06:47:14.506556+00', NULL, 'ALIASED', 'S01a2b11a-834f-7d6b-9888-ffc25e0c4cdf', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 10, 10, '2026-12-26 06:47:14.515447+00', NULL, 'MADE_PRIMARY', 'S01a2b11a-8341-788f-b150-ce640f595390 P01a2b11a-834f-7d6b-9888-ffc25e0c4cdf', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 11, 11, '2026-12-26 06:47:14.52365+00', NULL, 'ALIASED', 'P01a2b11a-835f-76a4-b9af-00c9e42fc174', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 12, 12, '2026-12-26 06:47:14.531433+00', '01a2b11a-8366-70f3-ac16-007e5694ce77', 'SPLIT', 'I01a2b11a-8366-70f3-ac16-007e5694ce77>01a2b11a-8366-70f3-ac16-007e5694ce77 P01a2b11a-835f-76a4-b9af-00c9e42fc174>01a2b11a-8366-70f3-ac16-007e5694ce77', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000d', 13, NULL, '2026-12-26 06:47:14.559781+00', NULL, 'CREATED', 'I P01a2b11a-8381-7333-9021-35fd20c89c29', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 14, NULL, '2026-12-26 06:47:14.565614+00', '01900000-0000-7000-8000-00000000000d', 'MERGED', 'I01900000-0000-7000-8000-00000000000d S01a2b11a-8381-7333-9021-35fd20c89c29', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 15, NULL, '2026-12-26 06:47:14.577785+00', '01900000-0000-7000-8000-00000000000d', 'UNMERGED', 'I01900000-0000-7000-8000-00000000000d>01900000-0000-7000-8000-00000000000d P01a2b11a-8381-7333-9021-35fd20c89c29>01900000-0000-7000-8000-00000000000d', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 16, NULL, '2026-12-26 06:47:14.584931+00', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 17, NULL, '2026-12-26 06:47:14.592156+00', '01900000-0000-7000-8000-00000000000d', 'MERGE_ALLOWED', '', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 18, NULL, '2026-12-26 06:47:14.600651+00', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000f', 19, NULL, '2026-12-26 06:47:14.607312+00', NULL, 'CREATED', 'I P01a2b11a-83b1-7787-a86a-5e439209df5f', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000f', 20, NULL, '2026-12-26 06:47:14.612302+00', NULL, 'RETIRED', 'R01a2b11a-83b1-7787-a86a-5e439209df5f', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000d', 21, NULL, '2026-12-26 06:47:14.617452+00', NULL, 'ALIASED', 'P01a2b11a-83bd-7cde-b226-ed10f1580f64', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01a2b11a-83c0-7bed-a4c2-68c93502a1e3', 22, NULL, '2026-12-26 06:47:14.624735+00', NULL, 'CREATED', 'I P01a2b11a-83c0-7c41-a4c3-0a75dda5d6d6', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000e', 23, NULL, '2026-12-26 06:47:14.627256+00', NULL, 'CREATED', 'I P01a2b11a-83c4-75fe-a411-2da664f8c82f', 'steward', NULL);
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000e', 24, NULL, '2026-12-26 06:47:14.630689+00', NULL, 'ERASED', 'I E01a2b11a-83c4-75fe-a411-2da664f8c82f', 'steward', 'sample');
INSERT INTO canonid.number_counter (series, business_day, last_used) VALUES ('invoice', '2026-12-25', 41);
INSERT INTO canonid.rule_set (id, revision, properties) VALUES (1, '16b8edae-e580-4f4b-8f0b-9aa193f6b988', 'customer.cap=50
customer.mail.matching=ignore-case
customer.mail.multi-valued=true
customer.sap.matching=ignore-leading-zeros
customer.sap.pattern=\\d+
customer.stewards=steward
customer.tax.placeholders=-
customer.tax.refuse-merge-clash=true
customer.tax.writers=tax-office
');
INSERT INTO canonid.saga (id, start_key, name, entity_id, steps, undoable, status, step, failed_step, work_id, doubted, payload, started_at, changed_at) VALUES ('01a2b11a-8470-7de0-b357-033e27411fb5', '38e9af9d-e77a-d6c9-c869-0be9d6432a5d', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', 1, 'COMPLETED', 1, NULL, NULL, false, NULL, '2026-12-26 06:47:14.801257+00', '2026-12-26 06:47:14.816247+00');
INSERT INTO canonid.saga (id, start_key, name, entity_id, steps, undoable, status, step, failed_step, work_id, doubted, payload, started_at, changed_at) VALUES ('01a2b11a-8484-7975-a00c-99722907e8a1', '988e00e7-53ba-6b01-411f-c0612b5e89cb', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', 1, 'RUNNING', 1, NULL, '1bca4d3f-8c20-1f4f-9d2e-ff7b1b1e067d', true, '\x74776f206974656d73', '2026-12-26 06:47:14.820993+00', '2026-12-26 06:47:14.83133+00');
INSERT INTO canonid.store_format (version) VALUES (1);
INSERT INTO canonid.store_format (version) VALUES (2);
INSERT INTO canonid.store_format (version) VALUES (3);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('367e6cff-c0b7-84c3-a225-6cc6804c05e9', 'outbox:events', NULL, '01900000-0000-7000-8000-000000000010', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.691543+00', NULL, NULL, NULL, '2026-12-26 06:47:14.695582+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('d1557bdb-ed48-7b7b-2783-c927b0811060', 'outbox:events', 'dead', '01900000-0000-7000-8000-000000000010', 'DEAD', 2, 1, false, false, 3, NULL, NULL, '2026-12-26 06:47:14.70027+00', NULL, NULL, '2026-12-26 06:47:14.704908+00', NULL, NULL, NULL, NULL, NULL, NULL, 'java.io.IOException: broker down', '\x0000000d6f726465722e6368616e67656400000004646561640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000132', NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('8237f31d-cf8c-98b4-bdf2-a3f7ff15e273', 'outbox:events', 'held', '01900000-0000-7000-8000-000000000010', 'HELD', 1, 0, false, false, 4, 'd1557bdb-ed48-7b7b-2783-c927b0811060', NULL, '2026-12-26 06:47:14.710018+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000d6f726465722e6368616e6765640000000468656c640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000133', NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('6a8e4998-dff7-80d9-ccd1-c68d3cff079e', 'inbox:billing', NULL, '01900000-0000-7000-8000-000000000010', 'DONE', 0, 0, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.716388+00', NULL, NULL, NULL, '2026-12-26 06:47:14.716388+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('c1946fb6-81a2-328b-58dd-18d7b298234a', 'inbox:billing', NULL, '01900000-0000-7000-8000-000000000010', 'DONE', 0, 0, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.71982+00', NULL, NULL, NULL, '2026-12-26 06:47:14.71982+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('87cf1166-f7ef-7a91-1f07-d36df5b7df16', 'inbox:billing', 'parked', '01900000-0000-7000-8000-000000000010', 'PARKED', 1, 0, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.725714+00', '2036-12-23 06:47:14.727518+00', '2036-12-23 06:47:14.727518+00', NULL, NULL, 'order', 'billing', '01900000-0000-7000-8000-000000000010', NULL, NULL, NULL, '\x0000000d6f726465722e6368616e676564000000067061726b65640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000136', NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('0689574c-95a1-18dd-4a24-5f3c54b4cd37', 'call:billing.create', 'accepted', '01900000-0000-7000-8000-000000000010', 'WAITING', 2, 1, false, false, NULL, NULL, '67662f5b-58a9-dd59-bed9-dea4a50fe5bb', '2026-12-26 06:47:14.730625+00', '2036-12-23 06:47:14.730625+00', '2036-12-23 06:47:14.730625+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000861636365707465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000000000085054383736303048ffffffffffffffff', '\x0000000750454e44494e4700000004747275650000000566616c7365000000013100000025000000084143434550544544ffffffff000000057265662d31ffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('05f1a902-6adc-70d3-e6af-c43c1d363be5', 'call:billing.create', 'refused', '01900000-0000-7000-8000-000000000010', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.731177+00', NULL, NULL, '2026-12-26 06:47:14.746355+00', '2026-12-26 06:47:14.745722+00', NULL, NULL, NULL, NULL, NULL, 'no credit', '\x00000007726566757365640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', '\x000000075245465553454400000004747275650000000566616c73650000000131000000280000000752454655534544ffffffffffffffff000000096e6f20637265646974ffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('e8664850-8624-a0c1-b124-146f6757fe43', 'call:billing.create', 'unknown', '01900000-0000-7000-8000-000000000010', 'UNKNOWN', 2, 1, true, false, NULL, NULL, NULL, '2026-12-26 06:47:14.731724+00', NULL, NULL, '2026-12-26 06:47:14.752801+00', NULL, NULL, NULL, NULL, NULL, NULL, 'timed out', '\x00000007756e6b6e6f776e0000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', '\x00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('fa309129-9638-86e1-d5ec-fbd613e1b581', 'call:billing.create', 'pending', '01900000-0000-7000-8000-000000000010', 'READY', 0, 0, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.756589+00', '2026-12-26 06:47:14.756589+00', '2036-12-23 06:47:14.756589+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000770656e64696e670000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000500ff275c0a000000085054383736303048ffffffffffffffff', NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('fff4a233-9633-0cf1-0475-7e7386c09428', 'call:saga/checkout/reserve', '01a2b11a-844a-7b53-bca2-cb9b54a90e91/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.768524+00', NULL, NULL, NULL, '2026-12-26 06:47:14.77591+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002c30316132623131612d383434612d376235332d626361322d6362396235346139306539312f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('d8b18629-6a51-b2c7-1d80-952aa15a12cc', 'call:saga/checkout/charge', '01a2b11a-844a-7b53-bca2-cb9b54a90e91/charge', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.778386+00', NULL, NULL, NULL, '2026-12-26 06:47:14.785219+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002b30316132623131612d383434612d376235332d626361322d6362396235346139306539312f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('d25a7013-62d7-098e-4bfd-14ee302ec8a8', 'call:saga/checkout/reserve', '01a2b11a-8470-7de0-b357-033e27411fb5/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.802714+00', NULL, NULL, NULL, '2026-12-26 06:47:14.807469+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002c30316132623131612d383437302d376465302d623335372d3033336532373431316662352f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('3bd3dd8e-d1c0-abf9-0b64-e697e91eca4b', 'call:saga/checkout/charge', '01a2b11a-8470-7de0-b357-033e27411fb5/charge', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.809515+00', NULL, NULL, NULL, '2026-12-26 06:47:14.814832+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002b30316132623131612d383437302d376465302d623335372d3033336532373431316662352f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('e5b8f94c-85de-effa-0fb9-875afe872033', 'call:saga/checkout/reserve', '01a2b11a-8484-7975-a00c-99722907e8a1/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-26 06:47:14.822271+00', NULL, NULL, NULL, '2026-12-26 06:47:14.828479+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002c30316132623131612d383438342d373937352d613030632d3939373232393037653861312f726573657276650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('1bca4d3f-8c20-1f4f-9d2e-ff7b1b1e067d', 'call:saga/checkout/charge', '01a2b11a-8484-7975-a00c-99722907e8a1/charge', '01900000-0000-7000-8000-000000000011', 'UNKNOWN', 2, 1, true, false, NULL, NULL, NULL, '2026-12-26 06:47:14.830257+00', NULL, NULL, '2026-12-26 06:47:14.836701+00', NULL, NULL, NULL, NULL, NULL, NULL, 'timed out', '\x0000002b30316132623131612d383438342d373937352d613030632d3939373232393037653861312f6368617267650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', '\x00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000');
INSERT INTO canonid.work_kind (kind) VALUES ('outbox:events');
INSERT INTO canonid.work_kind (kind) VALUES ('callback:billing.create');
INSERT INTO canonid.work_kind (kind) VALUES ('call:billing.create');
INSERT INTO canonid.work_kind (kind) VALUES ('callback:saga/checkout/reserve');
INSERT INTO canonid.work_kind (kind) VALUES ('call:saga/checkout/reserve');
INSERT INTO canonid.work_kind (kind) VALUES ('callback:saga/checkout/reserve/undo');
INSERT INTO canonid.work_kind (kind) VALUES ('call:saga/checkout/reserve/undo');
INSERT INTO canonid.work_kind (kind) VALUES ('callback:saga/checkout/charge');
INSERT INTO canonid.work_kind (kind) VALUES ('call:saga/checkout/charge');
SELECT pg_catalog.setval('canonid.journal_seq', 24, true);
SELECT pg_catalog.setval('canonid.work_turn', 4, true);
ALTER TABLE ONLY canonid.alias
    ADD CONSTRAINT alias_one_holder UNIQUE (system_name, match_key, entity_type, live) INCLUDE (survivor_id, external_id);
ALTER TABLE ONLY canonid.alias
    ADD CONSTRAINT alias_one_primary UNIQUE (survivor_id, system_name, is_primary);
ALTER TABLE ONLY canonid.alias
    ADD CONSTRAINT alias_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.apart
    ADD CONSTRAINT apart_pkey PRIMARY KEY (one_id, other_id);
ALTER TABLE ONLY canonid.canonid_history
    ADD CONSTRAINT canonid_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY canonid.entity
    ADD CONSTRAINT entity_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.feed_head
    ADD CONSTRAINT feed_head_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.inbox_version
    ADD CONSTRAINT inbox_version_pkey PRIMARY KEY (entity_id, kind);
ALTER TABLE ONLY canonid.journal
    ADD CONSTRAINT journal_pkey PRIMARY KEY (entity_id, seq);
ALTER TABLE ONLY canonid.number_counter
    ADD CONSTRAINT number_counter_pkey PRIMARY KEY (series, business_day);
ALTER TABLE ONLY canonid.rule_set
    ADD CONSTRAINT rule_set_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.saga
    ADD CONSTRAINT saga_pkey PRIMARY KEY (id);
ALTER TABLE ONLY canonid.saga
    ADD CONSTRAINT saga_start_key_key UNIQUE (start_key);
ALTER TABLE ONLY canonid.store_format
    ADD CONSTRAINT store_format_pkey PRIMARY KEY (version);
ALTER TABLE ONLY canonid.work_kind
    ADD CONSTRAINT work_kind_pkey PRIMARY KEY (kind);
ALTER TABLE ONLY canonid.work
    ADD CONSTRAINT work_pkey PRIMARY KEY (id);
CREATE INDEX canonid_history_s_idx ON canonid.canonid_history USING btree (success);
CREATE INDEX entity_members ON canonid.entity USING btree (survivor_id) WHERE (survivor_id <> id);
CREATE INDEX journal_feed ON canonid.journal USING btree (feed_position, seq);
CREATE INDEX journal_other ON canonid.journal USING btree (other_id) WHERE (other_id IS NOT NULL);
CREATE INDEX saga_entity ON canonid.saga USING btree (entity_id);
CREATE INDEX saga_status ON canonid.saga USING btree (status, changed_at);
CREATE INDEX work_behind ON canonid.work USING btree (behind) WHERE (behind IS NOT NULL);
CREATE INDEX work_due ON canonid.work USING btree (kind, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX work_entity ON canonid.work USING btree (entity_id, kind, turn DESC) WHERE (entity_id IS NOT NULL);
CREATE INDEX work_failed ON canonid.work USING btree (failed_at) WHERE (failed_at IS NOT NULL);
CREATE INDEX work_finished ON canonid.work USING btree (finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX work_open ON canonid.work USING btree (state, id) WHERE (((state)::text <> 'DONE'::text) AND ((state)::text <> 'DISCARDED'::text));
CREATE INDEX work_reference ON canonid.work USING btree (reference) WHERE (reference IS NOT NULL);
CREATE INDEX work_wait_entity ON canonid.work USING btree (wait_entity) WHERE (wait_entity IS NOT NULL);
CREATE INDEX work_wait_key ON canonid.work USING btree (wait_key) WHERE (wait_key IS NOT NULL);
