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
CREATE VIEW canonid.entity_primary AS
 SELECT alias.survivor_id AS canonical_id,
    alias.entity_type,
    alias.system_name,
    alias.external_id
   FROM canonid.alias
  WHERE (alias.is_primary = true);
CREATE VIEW canonid.entity_survivor AS
 SELECT entity.id AS canonical_id,
    entity.survivor_id
   FROM canonid.entity
  WHERE (NOT entity.erased);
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
CREATE TABLE canonid.review_open (
    review_id uuid NOT NULL,
    low_id uuid NOT NULL,
    high_id uuid NOT NULL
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
    version bigint NOT NULL
);
CREATE TABLE canonid.sync_write (
    turn bigint NOT NULL,
    entity_id uuid NOT NULL,
    system_name character varying(100) NOT NULL COLLATE pg_catalog."C",
    digest uuid NOT NULL,
    echo character varying(10) NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp(6) with time zone NOT NULL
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
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2be4-7f49-8977-f2540416e485', 'customer', 'sap', '123', '000123', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2026-12-29 05:35:47.172967+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2c39-729f-8a38-dba3b9204def', 'customer', 'crm', 'a', 'a', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2026-12-29 05:35:47.257186+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2c3c-7981-a741-a24dc2cee4d4', 'customer', 'crm', 'b', 'b', '01900000-0000-7000-8000-00000000000b', '01900000-0000-7000-8000-00000000000a', NULL, true, '01a2c04c-2c77-7eec-89fe-ea40b72f1ca2', '2026-12-29 05:35:47.2606+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2c44-7189-b68d-5b3d2c4cf473', 'customer', 'web', 'O''Brien; "Zoë" \ 東京 😀', 'O''Brien; "Zoë" \ 東京 😀', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2026-12-29 05:35:47.268111+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2c87-78d1-b693-d62e0e4603e4', 'customer', 'mail', 'old@example.org', 'Old@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', NULL, true, '01a2c04c-2ccd-7d4e-8657-21f8fa678cbd', '2026-12-29 05:35:47.335559+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2cb7-7da1-9969-e62411eee4f6', 'customer', 'mail', 'new@example.org', 'New@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', true, true, NULL, '2026-12-29 05:35:47.35924+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2cdc-7dd2-80f4-059294915642', 'customer', 'shop', 'split', 'split', '01a2c04c-2cef-7c2d-a08e-ce27206d9995', '01a2c04c-2cef-7c2d-a08e-ce27206d9995', true, true, NULL, '2026-12-29 05:35:47.420888+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2d20-7964-8552-1345583e7c84', 'customer', 'crm', 'd', 'd', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', true, true, NULL, '2026-12-29 05:35:47.488606+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2d9f-7904-91f0-9507704e69c4', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000f', NULL, NULL, NULL, '2020-10-25 00:30:00.123456+00', '2026-12-29 05:35:47.624904+00');
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2db8-72e1-b523-6dd2fe3a6680', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', true, true, NULL, '2026-12-29 05:35:47.640193+00', NULL);
INSERT INTO canonid.alias (id, entity_type, system_name, match_key, external_id, holder_id, survivor_id, is_primary, live, demoted_by, started_at, ended_at) VALUES ('01a2c04c-2dba-78a7-a071-466bc28ce30d', 'order', 'portal', '10482', '10482', '01a2c04c-2dba-7876-a070-5ff05d00652d', '01a2c04c-2dba-7876-a070-5ff05d00652d', true, true, NULL, '2026-12-29 05:35:47.642543+00', NULL);
INSERT INTO canonid.apart (one_id, other_id) VALUES ('01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000d');
INSERT INTO canonid.apart (one_id, other_id) VALUES ('01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000a');
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (0, NULL, '<< Flyway Schema Creation >>', 'SCHEMA', '"canonid"', NULL, 'postgres', '2026-12-29 05:35:46.744377', 0, true);
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (1, '1', 'identity map', 'SQL', 'V1__identity_map.sql', 373476337, 'postgres', '2026-12-29 05:35:46.744377', 43, true);
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (2, '2', 'work', 'SQL', 'V2__work.sql', -2119410119, 'postgres', '2026-12-29 05:35:46.744377', 21, true);
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (3, '3', 'flows', 'SQL', 'V3__flows.sql', -1839044868, 'postgres', '2026-12-29 05:35:46.744377', 18, true);
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (4, '4', 'following', 'SQL', 'V4__following.sql', -1676397658, 'postgres', '2026-12-29 05:35:46.744377', 16, true);
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (5, '5', 'suppression', 'SQL', 'V5__suppression.sql', -687282424, 'postgres', '2026-12-29 05:35:46.744377', 19, true);
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (6, '6', 'two way sync', 'SQL', 'V6__two_way_sync.sql', -846535481, 'postgres', '2026-12-29 05:35:46.744377', 26, true);
INSERT INTO canonid.canonid_history (installed_rank, version, description, type, script, checksum, installed_by, installed_on, execution_time, success) VALUES (7, '7', 'reviews', 'SQL', 'V7__reviews.sql', -571216115, 'postgres', '2026-12-29 05:35:46.744377', 33, true);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000b', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '01a2c04c-2c77-7eec-89fe-ea40b72f1ca2', '2026-12-29 05:35:47.305846+00', '2026-12-29 05:35:47.2606+00', NULL, false, 3, 0, 0);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000c', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000b', '01a2c04c-2c5a-7b1e-83d3-171842b5a45c', '2026-12-29 05:35:47.273855+00', '2026-12-29 05:35:47.268111+00', NULL, false, 2, 0, 0);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01a2c04c-2dba-7876-a070-5ff05d00652d', 'order', '01a2c04c-2dba-7876-a070-5ff05d00652d', NULL, NULL, NULL, '2026-12-29 05:35:47.642543+00', NULL, false, 1, 1, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000e', 'customer', '01900000-0000-7000-8000-00000000000e', NULL, NULL, NULL, '2026-12-29 05:35:47.644373+00', NULL, true, 2, 0, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000a', 'customer', '01900000-0000-7000-8000-00000000000a', NULL, NULL, NULL, '2026-12-29 05:35:47.172967+00', NULL, false, 13, 6, 3);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000f', 'customer', '01900000-0000-7000-8000-00000000000f', NULL, NULL, NULL, '2020-10-25 00:30:00.123456+00', NULL, false, 2, 0, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01900000-0000-7000-8000-00000000000d', 'customer', '01900000-0000-7000-8000-00000000000d', NULL, NULL, NULL, '2026-12-29 05:35:47.488606+00', NULL, false, 7, 2, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01a2c04c-2cef-7c2d-a08e-ce27206d9995', 'customer', '01a2c04c-2cef-7c2d-a08e-ce27206d9995', NULL, NULL, NULL, '2026-12-29 05:35:47.430002+00', '01900000-0000-7000-8000-00000000000a', false, 1, 1, 1);
INSERT INTO canonid.entity (id, entity_type, survivor_id, parent_id, merge_stamp, merged_at, created_at, split_from, erased, version, alias_count, member_count) VALUES ('01a2c04c-3152-7e12-b4df-946172b81fef', 'subscriber', '01a2c04c-3152-7e12-b4df-946172b81fef', NULL, NULL, NULL, '2026-12-29 05:35:48.562896+00', NULL, true, 5, 0, 1);
INSERT INTO canonid.feed_head (id, feed_position) VALUES (1, 12);
INSERT INTO canonid.inbox_version (kind, entity_id, version) VALUES ('inbox:billing', '01900000-0000-7000-8000-000000000010', 5);
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 1, 1, '2026-12-29 05:35:47.172967+00', NULL, 'CREATED', 'I P01a2c04c-2be4-7f49-8977-f2540416e485', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('00000000-0000-0000-0000-000000000000', 2, 2, '2026-12-29 05:35:47.19791+00', NULL, 'RULES_CHANGED', '', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 3, 3, '2026-12-29 05:35:47.257186+00', NULL, 'ALIASED', 'P01a2c04c-2c39-729f-8a38-dba3b9204def', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000b', 4, 4, '2026-12-29 05:35:47.2606+00', NULL, 'CREATED', 'I P01a2c04c-2c3c-7981-a741-a24dc2cee4d4', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000c', 5, 5, '2026-12-29 05:35:47.268111+00', NULL, 'CREATED', 'I P01a2c04c-2c44-7189-b68d-5b3d2c4cf473', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000b', 6, 6, '2026-12-29 05:35:47.273855+00', '01900000-0000-7000-8000-00000000000c', 'MERGED', 'I01900000-0000-7000-8000-00000000000c P01a2c04c-2c44-7189-b68d-5b3d2c4cf473', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 7, 7, '2026-12-29 05:35:47.305846+00', '01900000-0000-7000-8000-00000000000b', 'MERGED', 'I01900000-0000-7000-8000-00000000000c I01900000-0000-7000-8000-00000000000b S01a2c04c-2c3c-7981-a741-a24dc2cee4d4 P01a2c04c-2c44-7189-b68d-5b3d2c4cf473', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 8, 8, '2026-12-29 05:35:47.335559+00', NULL, 'ALIASED', 'P01a2c04c-2c87-78d1-b693-d62e0e4603e4', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 9, 9, '2026-12-29 05:35:47.35924+00', NULL, 'ALIASED', 'S01a2c04c-2cb7-7da1-9969-e62411eee4f6', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 10, 10, '2026-12-29 05:35:47.397136+00', NULL, 'MADE_PRIMARY', 'S01a2c04c-2c87-78d1-b693-d62e0e4603e4 P01a2c04c-2cb7-7da1-9969-e62411eee4f6', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 11, 11, '2026-12-29 05:35:47.420888+00', NULL, 'ALIASED', 'P01a2c04c-2cdc-7dd2-80f4-059294915642', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 12, 12, '2026-12-29 05:35:47.430002+00', '01a2c04c-2cef-7c2d-a08e-ce27206d9995', 'SPLIT', 'I01a2c04c-2cef-7c2d-a08e-ce27206d9995>01a2c04c-2cef-7c2d-a08e-ce27206d9995 P01a2c04c-2cdc-7dd2-80f4-059294915642>01a2c04c-2cef-7c2d-a08e-ce27206d9995', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000d', 13, NULL, '2026-12-29 05:35:47.488606+00', NULL, 'CREATED', 'I P01a2c04c-2d20-7964-8552-1345583e7c84', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 14, NULL, '2026-12-29 05:35:47.493474+00', '01900000-0000-7000-8000-00000000000d', 'MERGED', 'I01900000-0000-7000-8000-00000000000d S01a2c04c-2d20-7964-8552-1345583e7c84', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 15, NULL, '2026-12-29 05:35:47.505934+00', '01900000-0000-7000-8000-00000000000d', 'UNMERGED', 'I01900000-0000-7000-8000-00000000000d>01900000-0000-7000-8000-00000000000d P01a2c04c-2d20-7964-8552-1345583e7c84>01900000-0000-7000-8000-00000000000d', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 16, NULL, '2026-12-29 05:35:47.550678+00', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 17, NULL, '2026-12-29 05:35:47.567752+00', '01900000-0000-7000-8000-00000000000d', 'MERGE_ALLOWED', '', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000a', 18, NULL, '2026-12-29 05:35:47.579893+00', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000f', 19, NULL, '2026-12-29 05:35:47.600405+00', NULL, 'CREATED', 'I P01a2c04c-2d9f-7904-91f0-9507704e69c4', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000f', 20, NULL, '2026-12-29 05:35:47.624904+00', NULL, 'RETIRED', 'R01a2c04c-2d9f-7904-91f0-9507704e69c4', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000d', 21, NULL, '2026-12-29 05:35:47.640193+00', NULL, 'ALIASED', 'P01a2c04c-2db8-72e1-b523-6dd2fe3a6680', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01a2c04c-2dba-7876-a070-5ff05d00652d', 22, NULL, '2026-12-29 05:35:47.642543+00', NULL, 'CREATED', 'I P01a2c04c-2dba-78a7-a071-466bc28ce30d', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000e', 23, NULL, '2026-12-29 05:35:47.644373+00', NULL, 'CREATED', 'I P01a2c04c-2dbc-75cd-80cf-e777c513944b', 'steward', NULL);
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01900000-0000-7000-8000-00000000000e', 24, NULL, '2026-12-29 05:35:47.656337+00', NULL, 'ERASED', 'I E01a2c04c-2dbc-75cd-80cf-e777c513944b', 'steward', 'sample');
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01a2c04c-3152-7e12-b4df-946172b81fef', 25, NULL, '2026-12-29 05:35:48.562896+00', NULL, 'CREATED', 'I P01a2c04c-3152-7e4d-b4e0-2992c3f69448', 'anonymous', NULL);
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01a2c04c-3152-7e12-b4df-946172b81fef', 26, NULL, '2026-12-29 05:35:48.567607+00', NULL, 'ALIASED', 'P01a2c04c-3157-7977-99aa-18243435747b', 'anonymous', NULL);
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01a2c04c-3152-7e12-b4df-946172b81fef', 27, NULL, '2026-12-29 05:35:48.57691+00', NULL, 'SUPPRESSED', '', 'anonymous', NULL);
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01a2c04c-3152-7e12-b4df-946172b81fef', 28, NULL, '2026-12-29 05:35:48.57691+00', NULL, 'ERASED', 'I E01a2c04c-3152-7e4d-b4e0-2992c3f69448 E01a2c04c-3157-7977-99aa-18243435747b', 'anonymous', NULL);
INSERT INTO canonid.journal (entity_id, seq, feed_position, changed_at, other_id, kind, effects, actor, reason) VALUES ('01a2c04c-3152-7e12-b4df-946172b81fef', 29, NULL, '2026-12-29 05:35:48.722958+00', NULL, 'UNSUPPRESSED', '', 'anonymous', NULL);
INSERT INTO canonid.number_counter (series, business_day, last_used) VALUES ('invoice', '2026-12-25', 41);
INSERT INTO canonid.operator_action (id, subject_id, entity_id, kind, acted_at, actor, reason) VALUES ('01a2c04c-314e-7819-ba23-ca0989dfe6da', '12e7139b-70bc-1659-bf8a-80d4e94a9279', '01900000-0000-7000-8000-00000000000d', 'DISCARD', '2026-12-29 05:35:48.560146+00', 'steward', 'sample');
INSERT INTO canonid.review (id, entity_type, one_id, other_id, status, opened_at, closed_at, joined_to, actor, reason) VALUES ('01a2c04c-30bd-7420-897d-ef56286e4d6a', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000f', 'DISMISSED', '2026-12-29 05:35:48.38417+00', '2026-12-29 05:35:48.444377+00', NULL, 'steward', 'sample');
INSERT INTO canonid.review (id, entity_type, one_id, other_id, status, opened_at, closed_at, joined_to, actor, reason) VALUES ('01a2c04c-311b-77d5-857f-88fda1422ea2', 'customer', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000d', 'OPEN', '2026-12-29 05:35:48.49185+00', NULL, NULL, NULL, NULL);
INSERT INTO canonid.review (id, entity_type, one_id, other_id, status, opened_at, closed_at, joined_to, actor, reason) VALUES ('01a2c04c-3134-7348-87de-7d648e8a50a0', 'customer', '01900000-0000-7000-8000-00000000000d', '01a2c04c-2cef-7c2d-a08e-ce27206d9995', 'OPEN', '2026-12-29 05:35:48.520979+00', NULL, NULL, NULL, NULL);
INSERT INTO canonid.review_ground (id, review_id, one_id, other_id, tenure_id, proposed_at, actor, reason) VALUES ('01a2c04c-30c3-7835-8fa4-bc77d3e8b9a5', '01a2c04c-30bd-7420-897d-ef56286e4d6a', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000f', NULL, '2026-12-29 05:35:48.38417+00', 'steward', 'same street');
INSERT INTO canonid.review_ground (id, review_id, one_id, other_id, tenure_id, proposed_at, actor, reason) VALUES ('01a2c04c-3120-77c3-a8a7-62ac77100028', '01a2c04c-311b-77d5-857f-88fda1422ea2', '01900000-0000-7000-8000-00000000000f', NULL, '01a2c04c-2db8-72e1-b523-6dd2fe3a6680', '2026-12-29 05:35:48.49185+00', 'steward', 'on an old receipt');
INSERT INTO canonid.review_ground (id, review_id, one_id, other_id, tenure_id, proposed_at, actor, reason) VALUES ('01a2c04c-3136-7cd4-99dd-36761335ed78', '01a2c04c-3134-7348-87de-7d648e8a50a0', '01900000-0000-7000-8000-00000000000d', '01a2c04c-2cef-7c2d-a08e-ce27206d9995', NULL, '2026-12-29 05:35:48.520979+00', 'steward', 'both paid at till 7');
INSERT INTO canonid.review_open (review_id, low_id, high_id) VALUES ('01a2c04c-311b-77d5-857f-88fda1422ea2', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000f');
INSERT INTO canonid.review_open (review_id, low_id, high_id) VALUES ('01a2c04c-3134-7348-87de-7d648e8a50a0', '01900000-0000-7000-8000-00000000000d', '01a2c04c-2cef-7c2d-a08e-ce27206d9995');
INSERT INTO canonid.rule_set (id, revision, properties) VALUES (1, '998183ff-ffeb-4b13-8a44-23654239ecda', 'customer.cap=50
customer.mail.matching=ignore-case
customer.mail.multi-valued=true
customer.sap.matching=ignore-leading-zeros
customer.sap.pattern=\\d+
customer.stewards=steward
customer.tax.placeholders=-
customer.tax.refuse-merge-clash=true
customer.tax.writers=tax-office
');
INSERT INTO canonid.saga (id, start_key, name, entity_id, steps, undoable, status, step, failed_step, work_id, doubted, payload, started_at, changed_at) VALUES ('01a2c04c-2fe1-7a64-aec6-aaef0b32660e', '38e9af9d-e77a-d6c9-c869-0be9d6432a5d', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', 1, 'COMPLETED', 1, NULL, NULL, false, NULL, '2026-12-29 05:35:48.194762+00', '2026-12-29 05:35:48.249764+00');
INSERT INTO canonid.saga (id, start_key, name, entity_id, steps, undoable, status, step, failed_step, work_id, doubted, payload, started_at, changed_at) VALUES ('01a2c04c-3021-78fa-b04a-cab77d069347', '988e00e7-53ba-6b01-411f-c0612b5e89cb', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', 1, 'RUNNING', 1, NULL, 'db035552-2c22-9c21-7ee9-212e5a5f0359', true, '\x74776f206974656d73', '2026-12-29 05:35:48.259166+00', '2026-12-29 05:35:48.300484+00');
INSERT INTO canonid.store_format (version) VALUES (1);
INSERT INTO canonid.store_format (version) VALUES (2);
INSERT INTO canonid.store_format (version) VALUES (3);
INSERT INTO canonid.store_format (version) VALUES (4);
INSERT INTO canonid.store_format (version) VALUES (5);
INSERT INTO canonid.store_format (version) VALUES (6);
INSERT INTO canonid.store_format (version) VALUES (7);
INSERT INTO canonid.subscription (name, feed_position) VALUES ('index', 5);
INSERT INTO canonid.suppressed_entity (entity_id) VALUES ('01a2c04c-3152-7e12-b4df-946172b81fef');
INSERT INTO canonid.suppressed_system (entity_type, system_name) VALUES ('subscriber', 'newsletter');
INSERT INTO canonid.suppression (digest, entity_type, system_name, entity_id) VALUES ('3a67d600-8c09-de9f-abe7-90d188e3cff8', 'subscriber', 'newsletter', '01a2c04c-3152-7e12-b4df-946172b81fef');
INSERT INTO canonid.suppression_key (id, key_check) VALUES (1, '54051d83-c8bc-c9c0-e077-94f1f76f2b4b');
INSERT INTO canonid.sync_turn (entity_id, turns) VALUES ('01900000-0000-7000-8000-00000000000a', 2);
INSERT INTO canonid.sync_version (alias_id, version) VALUES ('01a2c04c-2c39-729f-8a38-dba3b9204def', 5);
INSERT INTO canonid.sync_write (turn, entity_id, system_name, digest, echo, expires_at) VALUES (5, '01900000-0000-7000-8000-00000000000a', 'crm', 'deae0906-0dcc-8c1b-089b-d48a9c05efeb', 'EXPECTED', '2036-12-26 05:35:48.363943+00');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('367e6cff-c0b7-84c3-a225-6cc6804c05e9', 'outbox:events', NULL, '01900000-0000-7000-8000-000000000010', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-29 05:35:47.853338+00', NULL, NULL, NULL, '2026-12-29 05:35:47.873438+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('d1557bdb-ed48-7b7b-2783-c927b0811060', 'outbox:events', 'dead', '01900000-0000-7000-8000-000000000010', 'DEAD', 2, 1, true, false, 3, NULL, NULL, '2026-12-29 05:35:47.889181+00', NULL, NULL, '2026-12-29 05:35:47.905382+00', NULL, NULL, NULL, NULL, NULL, NULL, 'java.io.IOException: broker down', '\x0000000d6f726465722e6368616e67656400000004646561640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000132', NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('8237f31d-cf8c-98b4-bdf2-a3f7ff15e273', 'outbox:events', 'held', '01900000-0000-7000-8000-000000000010', 'HELD', 1, 0, false, false, 4, 'd1557bdb-ed48-7b7b-2783-c927b0811060', NULL, '2026-12-29 05:35:47.921585+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000d6f726465722e6368616e6765640000000468656c640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000133', NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('6a8e4998-dff7-80d9-ccd1-c68d3cff079e', 'inbox:billing', NULL, '01900000-0000-7000-8000-000000000010', 'DONE', 0, 0, false, false, NULL, NULL, NULL, '2026-12-29 05:35:47.950746+00', NULL, NULL, NULL, '2026-12-29 05:35:47.950746+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('c1946fb6-81a2-328b-58dd-18d7b298234a', 'inbox:billing', NULL, '01900000-0000-7000-8000-000000000010', 'DONE', 0, 0, false, false, NULL, NULL, NULL, '2026-12-29 05:35:47.95861+00', NULL, NULL, NULL, '2026-12-29 05:35:47.95861+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('87cf1166-f7ef-7a91-1f07-d36df5b7df16', 'inbox:billing', 'parked', '01900000-0000-7000-8000-000000000010', 'PARKED', 1, 0, false, false, NULL, NULL, NULL, '2026-12-29 05:35:47.978802+00', '2036-12-26 05:35:47.982019+00', '2036-12-26 05:35:47.982019+00', NULL, NULL, 'order', 'billing', '01900000-0000-7000-8000-000000000010', NULL, NULL, NULL, '\x0000000d6f726465722e6368616e676564000000067061726b65640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000136', NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('0689574c-95a1-18dd-4a24-5f3c54b4cd37', 'call:billing.create', 'accepted', '01900000-0000-7000-8000-000000000010', 'WAITING', 2, 1, true, false, NULL, NULL, '67662f5b-58a9-dd59-bed9-dea4a50fe5bb', '2026-12-29 05:35:47.999066+00', '2036-12-26 05:35:47.999066+00', '2036-12-26 05:35:47.999066+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000861636365707465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000000000085054383736303048ffffffffffffffff', '\x0000000750454e44494e4700000004747275650000000566616c7365000000013100000025000000084143434550544544ffffffff000000057265662d31ffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('05f1a902-6adc-70d3-e6af-c43c1d363be5', 'call:billing.create', 'refused', '01900000-0000-7000-8000-000000000010', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-29 05:35:48.00019+00', NULL, NULL, '2026-12-29 05:35:48.041503+00', '2026-12-29 05:35:48.037217+00', NULL, NULL, NULL, NULL, NULL, 'no credit', '\x00000007726566757365640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', '\x000000075245465553454400000004747275650000000566616c73650000000131000000280000000752454655534544ffffffffffffffff000000096e6f20637265646974ffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('e8664850-8624-a0c1-b124-146f6757fe43', 'call:billing.create', 'unknown', '01900000-0000-7000-8000-000000000010', 'UNKNOWN', 2, 1, true, false, NULL, NULL, NULL, '2026-12-29 05:35:48.001324+00', NULL, NULL, '2026-12-29 05:35:48.060388+00', NULL, NULL, NULL, NULL, NULL, NULL, 'timed out', '\x00000007756e6b6e6f776e0000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', '\x00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('fa309129-9638-86e1-d5ec-fbd613e1b581', 'call:billing.create', 'pending', '01900000-0000-7000-8000-000000000010', 'READY', 0, 0, false, false, NULL, NULL, NULL, '2026-12-29 05:35:48.073813+00', '2026-12-29 05:35:48.073813+00', '2036-12-26 05:35:48.073813+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '\x0000000770656e64696e670000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000500ff275c0a000000085054383736303048ffffffffffffffff', NULL);
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('c0075d2a-022a-810f-44b1-9f76e1498367', 'call:saga/checkout/reserve', '01a2c04c-2f81-752a-b9f0-a83eb987e2ef/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-29 05:35:48.118772+00', NULL, NULL, NULL, '2026-12-29 05:35:48.137716+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002c30316132633034632d326638312d373532612d623966302d6138336562393837653265662f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('a4bf8dfc-8cf9-2cf9-b006-2aac1a2605ac', 'call:saga/checkout/charge', '01a2c04c-2f81-752a-b9f0-a83eb987e2ef/charge', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-29 05:35:48.14464+00', NULL, NULL, NULL, '2026-12-29 05:35:48.160441+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002b30316132633034632d326638312d373532612d623966302d6138336562393837653265662f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('d4a49ef1-13f7-2833-075a-09e6ea624adc', 'call:saga/checkout/reserve', '01a2c04c-2fe1-7a64-aec6-aaef0b32660e/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-29 05:35:48.199814+00', NULL, NULL, NULL, '2026-12-29 05:35:48.219826+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002c30316132633034632d326665312d376136342d616563362d6161656630623332363630652f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('ff4bcd41-411d-3b02-8541-e9aea66607dc', 'call:saga/checkout/charge', '01a2c04c-2fe1-7a64-aec6-aaef0b32660e/charge', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-29 05:35:48.227702+00', NULL, NULL, NULL, '2026-12-29 05:35:48.244235+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002b30316132633034632d326665312d376136342d616563362d6161656630623332363630652f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('254825b9-d820-162f-685d-c5a5b2ef6e19', 'call:saga/checkout/reserve', '01a2c04c-3021-78fa-b04a-cab77d069347/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', 2, 1, false, false, NULL, NULL, NULL, '2026-12-29 05:35:48.265992+00', NULL, NULL, NULL, '2026-12-29 05:35:48.283723+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x0000002c30316132633034632d333032312d373866612d623034612d6361623737643036393334372f726573657276650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', '\x00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('db035552-2c22-9c21-7ee9-212e5a5f0359', 'call:saga/checkout/charge', '01a2c04c-3021-78fa-b04a-cab77d069347/charge', '01900000-0000-7000-8000-000000000011', 'UNKNOWN', 2, 1, true, false, NULL, NULL, NULL, '2026-12-29 05:35:48.294213+00', NULL, NULL, '2026-12-29 05:35:48.321437+00', NULL, NULL, NULL, NULL, NULL, NULL, 'timed out', '\x0000002b30316132633034632d333032312d373866612d623034612d6361623737643036393334372f6368617267650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', '\x00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000');
INSERT INTO canonid.work (id, kind, work_key, entity_id, state, token, attempts, in_doubt, erased, turn, behind, reference, created_at, due_at, expires_at, failed_at, finished_at, wait_type, wait_system, wait_entity, wait_id, wait_key, last_error, payload, progress) VALUES ('12e7139b-70bc-1659-bf8a-80d4e94a9279', 'call:mail.send', 'unwanted', '01900000-0000-7000-8000-00000000000d', 'DISCARDED', 1, 0, false, false, NULL, NULL, NULL, '2026-12-29 05:35:48.544717+00', NULL, NULL, NULL, '2026-12-29 05:35:48.552052+00', NULL, NULL, NULL, NULL, NULL, NULL, '\x00000008756e77616e7465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030306400000000ffffffffffffffffffffffff', NULL);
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
SELECT pg_catalog.setval('canonid.journal_seq', 29, true);
SELECT pg_catalog.setval('canonid.work_turn', 5, true);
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
CREATE INDEX canonid_history_s_idx ON canonid.canonid_history USING btree (success);
CREATE INDEX entity_members ON canonid.entity USING btree (survivor_id) WHERE (survivor_id <> id);
CREATE INDEX journal_feed ON canonid.journal USING btree (feed_position, seq);
CREATE INDEX journal_other ON canonid.journal USING btree (other_id) WHERE (other_id IS NOT NULL);
CREATE INDEX operator_action_reasons ON canonid.operator_action USING btree (entity_id) WHERE (reason IS NOT NULL);
CREATE INDEX operator_action_subject ON canonid.operator_action USING btree (subject_id);
CREATE INDEX review_ground_review ON canonid.review_ground USING btree (review_id);
CREATE INDEX review_one ON canonid.review USING btree (one_id);
CREATE INDEX review_open_high ON canonid.review_open USING btree (high_id);
CREATE INDEX review_other ON canonid.review USING btree (other_id);
CREATE INDEX saga_entity ON canonid.saga USING btree (entity_id);
CREATE INDEX saga_status ON canonid.saga USING btree (status, changed_at);
CREATE INDEX suppression_system ON canonid.suppression USING btree (entity_type, system_name);
CREATE INDEX sync_write_entity ON canonid.sync_write USING btree (entity_id, system_name, expires_at);
CREATE INDEX sync_write_expiry ON canonid.sync_write USING btree (expires_at);
CREATE INDEX work_at_rest ON canonid.work USING btree (state, created_at, id) WHERE ((state)::text = ANY ((ARRAY['PARKED'::character varying, 'WAITING'::character varying, 'UNKNOWN'::character varying, 'LATE'::character varying, 'DEAD'::character varying])::text[]));
CREATE INDEX work_behind ON canonid.work USING btree (behind) WHERE (behind IS NOT NULL);
CREATE INDEX work_due ON canonid.work USING btree (kind, due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX work_entity ON canonid.work USING btree (entity_id, kind, turn DESC) WHERE (entity_id IS NOT NULL);
CREATE INDEX work_failed ON canonid.work USING btree (failed_at) WHERE (failed_at IS NOT NULL);
CREATE INDEX work_finished ON canonid.work USING btree (finished_at) WHERE (finished_at IS NOT NULL);
CREATE INDEX work_open ON canonid.work USING btree (state, id) WHERE (((state)::text <> 'DONE'::text) AND ((state)::text <> 'DISCARDED'::text));
CREATE INDEX work_reference ON canonid.work USING btree (reference) WHERE (reference IS NOT NULL);
CREATE INDEX work_wait_entity ON canonid.work USING btree (wait_entity) WHERE (wait_entity IS NOT NULL);
CREATE INDEX work_wait_key ON canonid.work USING btree (wait_key) WHERE (wait_key IS NOT NULL);
