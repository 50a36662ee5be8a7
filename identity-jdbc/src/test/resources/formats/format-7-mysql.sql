create database canonid;
use canonid;
CREATE TABLE `alias` (
  `id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `entity_type` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `system_name` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `match_key` varchar(512) COLLATE utf8mb4_0900_bin NOT NULL,
  `external_id` varchar(512) COLLATE utf8mb4_0900_bin NOT NULL,
  `holder_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `survivor_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `is_primary` tinyint(1) DEFAULT NULL,
  `live` tinyint(1) DEFAULT NULL,
  `demoted_by` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `started_at` datetime(6) NOT NULL,
  `ended_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `alias_one_holder` (`system_name`,`match_key`,`entity_type`,`live`),
  UNIQUE KEY `alias_one_primary` (`survivor_id`,`system_name`,`is_primary`),
  CONSTRAINT `alias_flags` CHECK (((coalesce(`live`,1) = 1) and (coalesce(`is_primary`,1) = 1) and ((`live` is null) = (`ended_at` is not null)) and ((`is_primary` is null) or (`live` is not null))))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into alias values ('01a2cbf5-8205-722e-97c1-8ae1be31fdf1', 'customer', 'sap', '123', '000123', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2026-12-31 11:56:34.184791', null);
insert into alias values ('01a2cbf5-839b-720c-b102-fe95d67c3a2b', 'customer', 'crm', 'a', 'a', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2026-12-31 11:56:34.587313', null);
insert into alias values ('01a2cbf5-83a8-7dad-b77b-71e275c5c994', 'customer', 'crm', 'b', 'b', '01900000-0000-7000-8000-00000000000b', '01900000-0000-7000-8000-00000000000a', null, '1', '01a2cbf5-850f-799c-923f-09aaffda2e4f', '2026-12-31 11:56:34.600894', null);
insert into alias values ('01a2cbf5-83be-7c0e-a744-e06bdfe5c122', 'customer', 'web', 'O''Brien; "Zoë" \\ 東京 😀', 'O''Brien; "Zoë" \\ 東京 😀', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2026-12-31 11:56:34.622852', null);
insert into alias values ('01a2cbf5-857e-7a41-b353-f37c3264cb50', 'customer', 'mail', 'old@example.org', 'Old@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', null, '1', '01a2cbf5-8653-73ba-8096-b4e41759dc37', '2026-12-31 11:56:35.071419', null);
insert into alias values ('01a2cbf5-85c7-73e8-ba27-89af9b93782e', 'customer', 'mail', 'new@example.org', 'New@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2026-12-31 11:56:35.103424', null);
insert into alias values ('01a2cbf5-867f-7dd1-9084-078656a76479', 'customer', 'shop', 'split', 'split', '01a2cbf5-86ad-749c-a75d-135111d23692', '01a2cbf5-86ad-749c-a75d-135111d23692', '1', '1', null, '2026-12-31 11:56:35.327894', null);
insert into alias values ('01a2cbf5-8785-7b49-91a5-baa042cd9a01', 'customer', 'crm', 'd', 'd', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', '1', '1', null, '2026-12-31 11:56:35.589778', null);
insert into alias values ('01a2cbf5-89d2-7c28-a8d0-bc3488ad6a41', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000f', null, null, null, '2020-10-25 00:30:00.123456', '2026-12-31 11:56:36.236837');
insert into alias values ('01a2cbf5-8a49-763f-a1db-89d64d88ee03', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', '1', '1', null, '2026-12-31 11:56:36.297436', null);
insert into alias values ('01a2cbf5-8a60-7f0c-82c2-1a138f5ee60f', 'order', 'portal', '10482', '10482', '01a2cbf5-8a60-7d23-82c1-3dabd6e35656', '01a2cbf5-8a60-7d23-82c1-3dabd6e35656', '1', '1', null, '2026-12-31 11:56:36.320974', null);
CREATE TABLE `apart` (
  `one_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `other_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`one_id`,`other_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into apart values ('01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000d');
insert into apart values ('01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000a');
CREATE TABLE `entity` (
  `id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `entity_type` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `survivor_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `parent_id` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `merge_stamp` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `merged_at` datetime(6) DEFAULT NULL,
  `created_at` datetime(6) NOT NULL,
  `split_from` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `erased` tinyint(1) NOT NULL,
  `version` bigint NOT NULL,
  `alias_count` int NOT NULL,
  `member_count` int NOT NULL,
  `touches` bigint NOT NULL DEFAULT '0' /*!80023 INVISIBLE */,
  PRIMARY KEY (`id`),
  KEY `entity_members` (`survivor_id`),
  CONSTRAINT `entity_edge_whole` CHECK ((((`parent_id` is null) = (`merge_stamp` is null)) and ((`parent_id` is null) = (`merged_at` is null))))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into entity values ('01900000-0000-7000-8000-00000000000a', 'customer', '01900000-0000-7000-8000-00000000000a', null, null, null, '2026-12-31 11:56:34.184791', null, '0', '13', '6', '3');
insert into entity values ('01900000-0000-7000-8000-00000000000b', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '01a2cbf5-850f-799c-923f-09aaffda2e4f', '2026-12-31 11:56:34.885721', '2026-12-31 11:56:34.600894', null, '0', '3', '0', '0');
insert into entity values ('01900000-0000-7000-8000-00000000000c', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000b', '01a2cbf5-8446-7f74-a1c0-0e7b6c9ba55e', '2026-12-31 11:56:34.647134', '2026-12-31 11:56:34.622852', null, '0', '2', '0', '0');
insert into entity values ('01900000-0000-7000-8000-00000000000d', 'customer', '01900000-0000-7000-8000-00000000000d', null, null, null, '2026-12-31 11:56:35.589778', null, '0', '7', '2', '1');
insert into entity values ('01900000-0000-7000-8000-00000000000e', 'customer', '01900000-0000-7000-8000-00000000000e', null, null, null, '2026-12-31 11:56:36.333573', null, '1', '2', '0', '1');
insert into entity values ('01900000-0000-7000-8000-00000000000f', 'customer', '01900000-0000-7000-8000-00000000000f', null, null, null, '2020-10-25 00:30:00.123456', null, '0', '2', '0', '1');
insert into entity values ('01a2cbf5-86ad-749c-a75d-135111d23692', 'customer', '01a2cbf5-86ad-749c-a75d-135111d23692', null, null, null, '2026-12-31 11:56:35.353907', '01900000-0000-7000-8000-00000000000a', '0', '1', '1', '1');
insert into entity values ('01a2cbf5-8a60-7d23-82c1-3dabd6e35656', 'order', '01a2cbf5-8a60-7d23-82c1-3dabd6e35656', null, null, null, '2026-12-31 11:56:36.320974', null, '0', '1', '1', '1');
insert into entity values ('01a2cbf5-971f-7a83-9dd5-5285078712d3', 'subscriber', '01a2cbf5-971f-7a83-9dd5-5285078712d3', null, null, null, '2026-12-31 11:56:39.583777', null, '1', '5', '0', '1');
CREATE TABLE `feed_head` (
  `id` int NOT NULL,
  `feed_position` bigint NOT NULL,
  PRIMARY KEY (`id`),
  CONSTRAINT `feed_head_chk_1` CHECK ((`id` = 1))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into feed_head values ('1', '12');
CREATE TABLE `inbox_version` (
  `kind` varchar(120) COLLATE utf8mb4_0900_bin NOT NULL,
  `entity_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `version` bigint NOT NULL,
  PRIMARY KEY (`entity_id`,`kind`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into inbox_version values ('inbox:billing', '01900000-0000-7000-8000-000000000010', '5');
CREATE TABLE `journal` (
  `entity_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `seq` bigint NOT NULL AUTO_INCREMENT,
  `feed_position` bigint DEFAULT NULL,
  `changed_at` datetime(6) NOT NULL,
  `other_id` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `kind` varchar(30) COLLATE utf8mb4_0900_bin NOT NULL,
  `effects` longtext COLLATE utf8mb4_0900_bin NOT NULL,
  `actor` varchar(200) COLLATE utf8mb4_0900_bin NOT NULL,
  `reason` varchar(2000) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  PRIMARY KEY (`seq`),
  KEY `journal_entity` (`entity_id`),
  KEY `journal_feed` (`feed_position`,`seq`),
  KEY `journal_other` (`other_id`)
) ENGINE=InnoDB AUTO_INCREMENT=31 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into journal values ('01900000-0000-7000-8000-00000000000a', '1', '1', '2026-12-31 11:56:34.184791', null, 'CREATED', 'I P01a2cbf5-8205-722e-97c1-8ae1be31fdf1', 'steward', 'sample');
insert into journal values ('00000000-0000-0000-0000-000000000000', '2', '2', '2026-12-31 11:56:34.279416', null, 'RULES_CHANGED', '', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '3', '3', '2026-12-31 11:56:34.587313', null, 'ALIASED', 'P01a2cbf5-839b-720c-b102-fe95d67c3a2b', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000b', '4', '4', '2026-12-31 11:56:34.600894', null, 'CREATED', 'I P01a2cbf5-83a8-7dad-b77b-71e275c5c994', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000c', '5', '5', '2026-12-31 11:56:34.622852', null, 'CREATED', 'I P01a2cbf5-83be-7c0e-a744-e06bdfe5c122', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000b', '6', '6', '2026-12-31 11:56:34.647134', '01900000-0000-7000-8000-00000000000c', 'MERGED', 'I01900000-0000-7000-8000-00000000000c P01a2cbf5-83be-7c0e-a744-e06bdfe5c122', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '7', '7', '2026-12-31 11:56:34.885721', '01900000-0000-7000-8000-00000000000b', 'MERGED', 'I01900000-0000-7000-8000-00000000000c I01900000-0000-7000-8000-00000000000b S01a2cbf5-83a8-7dad-b77b-71e275c5c994 P01a2cbf5-83be-7c0e-a744-e06bdfe5c122', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '8', '8', '2026-12-31 11:56:35.071419', null, 'ALIASED', 'P01a2cbf5-857e-7a41-b353-f37c3264cb50', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '9', '9', '2026-12-31 11:56:35.103424', null, 'ALIASED', 'S01a2cbf5-85c7-73e8-ba27-89af9b93782e', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '10', '10', '2026-12-31 11:56:35.214833', null, 'MADE_PRIMARY', 'S01a2cbf5-857e-7a41-b353-f37c3264cb50 P01a2cbf5-85c7-73e8-ba27-89af9b93782e', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '11', '11', '2026-12-31 11:56:35.327894', null, 'ALIASED', 'P01a2cbf5-867f-7dd1-9084-078656a76479', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '12', '12', '2026-12-31 11:56:35.353907', '01a2cbf5-86ad-749c-a75d-135111d23692', 'SPLIT', 'I01a2cbf5-86ad-749c-a75d-135111d23692>01a2cbf5-86ad-749c-a75d-135111d23692 P01a2cbf5-867f-7dd1-9084-078656a76479>01a2cbf5-86ad-749c-a75d-135111d23692', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000d', '13', null, '2026-12-31 11:56:35.589778', null, 'CREATED', 'I P01a2cbf5-8785-7b49-91a5-baa042cd9a01', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '14', null, '2026-12-31 11:56:35.608409', '01900000-0000-7000-8000-00000000000d', 'MERGED', 'I01900000-0000-7000-8000-00000000000d S01a2cbf5-8785-7b49-91a5-baa042cd9a01', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '15', null, '2026-12-31 11:56:35.724916', '01900000-0000-7000-8000-00000000000d', 'UNMERGED', 'I01900000-0000-7000-8000-00000000000d>01900000-0000-7000-8000-00000000000d P01a2cbf5-8785-7b49-91a5-baa042cd9a01>01900000-0000-7000-8000-00000000000d', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '16', null, '2026-12-31 11:56:35.870564', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '17', null, '2026-12-31 11:56:35.945121', '01900000-0000-7000-8000-00000000000d', 'MERGE_ALLOWED', '', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '18', null, '2026-12-31 11:56:36.035518', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000f', '19', null, '2026-12-31 11:56:36.130205', null, 'CREATED', 'I P01a2cbf5-89d2-7c28-a8d0-bc3488ad6a41', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000f', '20', null, '2026-12-31 11:56:36.236837', null, 'RETIRED', 'R01a2cbf5-89d2-7c28-a8d0-bc3488ad6a41', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000d', '21', null, '2026-12-31 11:56:36.297436', null, 'ALIASED', 'P01a2cbf5-8a49-763f-a1db-89d64d88ee03', 'steward', 'sample');
insert into journal values ('01a2cbf5-8a60-7d23-82c1-3dabd6e35656', '22', null, '2026-12-31 11:56:36.320974', null, 'CREATED', 'I P01a2cbf5-8a60-7f0c-82c2-1a138f5ee60f', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000e', '23', null, '2026-12-31 11:56:36.333573', null, 'CREATED', 'I P01a2cbf5-8a6d-77b4-9c5f-2b1a5ebc7a84', 'steward', null);
insert into journal values ('01900000-0000-7000-8000-00000000000e', '24', null, '2026-12-31 11:56:36.351666', null, 'ERASED', 'I E01a2cbf5-8a6d-77b4-9c5f-2b1a5ebc7a84', 'steward', 'sample');
insert into journal values ('01a2cbf5-971f-7a83-9dd5-5285078712d3', '25', null, '2026-12-31 11:56:39.583777', null, 'CREATED', 'I P01a2cbf5-971f-7b82-9dd6-a46836a6483e', 'anonymous', null);
insert into journal values ('01a2cbf5-971f-7a83-9dd5-5285078712d3', '26', null, '2026-12-31 11:56:39.591557', null, 'ALIASED', 'P01a2cbf5-9727-7861-b514-d3b196846b96', 'anonymous', null);
insert into journal values ('01a2cbf5-971f-7a83-9dd5-5285078712d3', '27', null, '2026-12-31 11:56:39.611121', null, 'SUPPRESSED', '', 'anonymous', null);
insert into journal values ('01a2cbf5-971f-7a83-9dd5-5285078712d3', '28', null, '2026-12-31 11:56:39.611121', null, 'ERASED', 'I E01a2cbf5-971f-7b82-9dd6-a46836a6483e E01a2cbf5-9727-7861-b514-d3b196846b96', 'anonymous', null);
insert into journal values ('01a2cbf5-971f-7a83-9dd5-5285078712d3', '30', null, '2026-12-31 11:56:39.766352', null, 'UNSUPPRESSED', '', 'anonymous', null);
CREATE TABLE `number_counter` (
  `series` varchar(50) COLLATE utf8mb4_0900_bin NOT NULL,
  `business_day` date NOT NULL,
  `last_used` bigint NOT NULL,
  PRIMARY KEY (`series`,`business_day`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into number_counter values ('invoice', '2026-12-25', '41');
CREATE TABLE `operator_action` (
  `id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `subject_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `entity_id` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `kind` varchar(10) COLLATE utf8mb4_0900_bin NOT NULL,
  `acted_at` datetime(6) NOT NULL,
  `actor` varchar(200) COLLATE utf8mb4_0900_bin NOT NULL,
  `reason` varchar(2000) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `operator_action_subject` (`subject_id`),
  KEY `operator_action_reasons` (`entity_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into operator_action values ('01a2cbf5-9711-7d48-8f19-138ec1db8da6', '12e7139b-70bc-1659-bf8a-80d4e94a9279', '01900000-0000-7000-8000-00000000000d', 'DISCARD', '2026-12-31 11:56:39.574904', 'steward', 'sample');
CREATE TABLE `review` (
  `id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `entity_type` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `one_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `other_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `status` varchar(10) COLLATE utf8mb4_0900_bin NOT NULL,
  `opened_at` datetime(6) NOT NULL,
  `closed_at` datetime(6) DEFAULT NULL,
  `joined_to` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `actor` varchar(200) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `reason` varchar(2000) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `review_one` (`one_id`),
  KEY `review_other` (`other_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into review values ('01a2cbf5-95e7-7ab8-9f05-531b067e9fc6', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000f', 'DISMISSED', '2026-12-31 11:56:39.195229', '2026-12-31 11:56:39.311711', null, 'steward', 'sample');
insert into review values ('01a2cbf5-96a0-7c9b-8cf7-623cf74601b4', 'customer', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000d', 'OPEN', '2026-12-31 11:56:39.408740', null, null, null, null);
insert into review values ('01a2cbf5-96d8-712f-a099-c5983de04dd5', 'customer', '01900000-0000-7000-8000-00000000000d', '01a2cbf5-86ad-749c-a75d-135111d23692', 'OPEN', '2026-12-31 11:56:39.471420', null, null, null, null);
CREATE TABLE `review_ground` (
  `id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `review_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `one_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `other_id` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `tenure_id` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `proposed_at` datetime(6) NOT NULL,
  `actor` varchar(200) COLLATE utf8mb4_0900_bin NOT NULL,
  `reason` varchar(2000) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`id`),
  KEY `review_ground_review` (`review_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into review_ground values ('01a2cbf5-95ed-764f-a85d-6fadb0ab15b3', '01a2cbf5-95e7-7ab8-9f05-531b067e9fc6', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000f', null, '2026-12-31 11:56:39.195229', 'steward', 'same street');
insert into review_ground values ('01a2cbf5-96a3-7a24-a4c3-3618ab75ecfe', '01a2cbf5-96a0-7c9b-8cf7-623cf74601b4', '01900000-0000-7000-8000-00000000000f', null, '01a2cbf5-8a49-763f-a1db-89d64d88ee03', '2026-12-31 11:56:39.408740', 'steward', 'on an old receipt');
insert into review_ground values ('01a2cbf5-96db-76e5-a0db-3915ca9bab37', '01a2cbf5-96d8-712f-a099-c5983de04dd5', '01900000-0000-7000-8000-00000000000d', '01a2cbf5-86ad-749c-a75d-135111d23692', null, '2026-12-31 11:56:39.471420', 'steward', 'both paid at till 7');
CREATE TABLE `review_open` (
  `review_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `low_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `high_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`review_id`),
  UNIQUE KEY `review_one_a_pair` (`low_id`,`high_id`),
  KEY `review_open_high` (`high_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into review_open values ('01a2cbf5-96a0-7c9b-8cf7-623cf74601b4', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000f');
insert into review_open values ('01a2cbf5-96d8-712f-a099-c5983de04dd5', '01900000-0000-7000-8000-00000000000d', '01a2cbf5-86ad-749c-a75d-135111d23692');
CREATE TABLE `rule_set` (
  `id` int NOT NULL,
  `revision` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `properties` longtext COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`id`),
  CONSTRAINT `rule_set_chk_1` CHECK ((`id` = 1))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into rule_set values ('1', '8c72bb59-9f6f-42d7-ba21-026c4fca6fba', 'customer.cap=50
customer.mail.matching=ignore-case
customer.mail.multi-valued=true
customer.sap.matching=ignore-leading-zeros
customer.sap.pattern=\\\\d+
customer.stewards=steward
customer.tax.placeholders=-
customer.tax.refuse-merge-clash=true
customer.tax.writers=tax-office
');
CREATE TABLE `saga` (
  `id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `start_key` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `name` varchar(40) COLLATE utf8mb4_0900_bin NOT NULL,
  `entity_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `steps` longtext COLLATE utf8mb4_0900_bin NOT NULL,
  `undoable` int NOT NULL,
  `status` varchar(12) COLLATE utf8mb4_0900_bin NOT NULL,
  `step` int NOT NULL,
  `failed_step` int DEFAULT NULL,
  `work_id` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `doubted` tinyint(1) NOT NULL DEFAULT '0',
  `payload` longblob,
  `started_at` datetime(6) NOT NULL,
  `changed_at` datetime(6) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `start_key` (`start_key`),
  KEY `saga_entity` (`entity_id`),
  KEY `saga_status` (`status`,`changed_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into saga values ('01a2cbf5-93f5-73d7-9f88-0f481f0d721e', '38e9af9d-e77a-d6c9-c869-0be9d6432a5d', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', '1', 'COMPLETED', '1', null, null, '0', null, '2026-12-31 11:56:38.775156', '2026-12-31 11:56:38.892967');
insert into saga values ('01a2cbf5-9481-701e-80c5-45fee35f4db9', '988e00e7-53ba-6b01-411f-c0612b5e89cb', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', '1', 'RUNNING', '1', null, '97d9c5ae-075e-4114-43d8-9870a8230d8a', '1', x'74776f206974656d73', '2026-12-31 11:56:38.915218', '2026-12-31 11:56:39.013564');
CREATE TABLE `store_format` (
  `version` int NOT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into store_format values ('1');
insert into store_format values ('2');
insert into store_format values ('3');
insert into store_format values ('4');
insert into store_format values ('5');
insert into store_format values ('6');
insert into store_format values ('7');
CREATE TABLE `subscription` (
  `name` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `feed_position` bigint NOT NULL,
  PRIMARY KEY (`name`),
  CONSTRAINT `subscription_chk_1` CHECK ((`feed_position` >= 0))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into subscription values ('index', '5');
CREATE TABLE `suppressed_entity` (
  `entity_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`entity_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into suppressed_entity values ('01a2cbf5-971f-7a83-9dd5-5285078712d3');
CREATE TABLE `suppressed_system` (
  `entity_type` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `system_name` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`entity_type`,`system_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into suppressed_system values ('subscriber', 'newsletter');
CREATE TABLE `suppression` (
  `digest` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `entity_type` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `system_name` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `entity_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`digest`),
  KEY `suppression_system` (`entity_type`,`system_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into suppression values ('3a67d600-8c09-de9f-abe7-90d188e3cff8', 'subscriber', 'newsletter', '01a2cbf5-971f-7a83-9dd5-5285078712d3');
CREATE TABLE `suppression_key` (
  `id` int NOT NULL,
  `key_check` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`id`),
  CONSTRAINT `suppression_key_chk_1` CHECK ((`id` = 1))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into suppression_key values ('1', '54051d83-c8bc-c9c0-e077-94f1f76f2b4b');
CREATE TABLE `sync_turn` (
  `entity_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `turns` bigint NOT NULL,
  PRIMARY KEY (`entity_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into sync_turn values ('01900000-0000-7000-8000-00000000000a', '2');
CREATE TABLE `sync_version` (
  `alias_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `version` bigint NOT NULL,
  PRIMARY KEY (`alias_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into sync_version values ('01a2cbf5-839b-720c-b102-fe95d67c3a2b', '5');
CREATE TABLE `sync_write` (
  `turn` bigint NOT NULL,
  `entity_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `system_name` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `digest` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `echo` varchar(10) COLLATE utf8mb4_0900_bin NOT NULL,
  `expires_at` datetime(6) NOT NULL,
  PRIMARY KEY (`turn`),
  KEY `sync_write_entity` (`entity_id`,`system_name`,`expires_at`),
  KEY `sync_write_expiry` (`expires_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into sync_write values ('1841887435968321964', '01900000-0000-7000-8000-00000000000a', 'crm', 'deae0906-0dcc-8c1b-089b-d48a9c05efeb', 'EXPECTED', '2036-12-28 11:56:39.146603');
CREATE TABLE `work` (
  `id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `kind` varchar(120) COLLATE utf8mb4_0900_bin NOT NULL,
  `work_key` varchar(512) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `entity_id` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `state` varchar(10) COLLATE utf8mb4_0900_bin NOT NULL,
  `token` bigint NOT NULL DEFAULT '0',
  `attempts` int NOT NULL DEFAULT '0',
  `in_doubt` tinyint(1) NOT NULL DEFAULT '0',
  `erased` tinyint(1) NOT NULL DEFAULT '0',
  `turn` bigint DEFAULT NULL,
  `behind` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `reference` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `created_at` datetime(6) NOT NULL,
  `due_at` datetime(6) DEFAULT NULL,
  `expires_at` datetime(6) DEFAULT NULL,
  `failed_at` datetime(6) DEFAULT NULL,
  `finished_at` datetime(6) DEFAULT NULL,
  `wait_type` varchar(100) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `wait_system` varchar(100) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `wait_entity` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `wait_id` varchar(512) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `wait_key` varchar(512) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `last_error` longtext COLLATE utf8mb4_0900_bin,
  `payload` longblob,
  `progress` longblob,
  PRIMARY KEY (`id`),
  KEY `work_due` (`kind`,`due_at`),
  KEY `work_entity` (`entity_id`,`kind`,`turn` DESC),
  KEY `work_open` (`state`,`id`),
  KEY `work_at_rest` (`state`,`created_at`,`id`),
  KEY `work_finished` (`finished_at`),
  KEY `work_failed` (`failed_at`),
  KEY `work_behind` (`behind`),
  KEY `work_reference` (`reference`),
  KEY `work_wait_key` (`wait_key`),
  KEY `work_wait_entity` (`wait_entity`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into work values ('05f1a902-6adc-70d3-e6af-c43c1d363be5', 'call:billing.create', 'refused', '01900000-0000-7000-8000-000000000010', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:38.258603', null, null, '2026-12-31 11:56:38.402296', '2026-12-31 11:56:38.398296', null, null, null, null, null, 'no credit', x'00000007726566757365640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', x'000000075245465553454400000004747275650000000566616c73650000000131000000280000000752454655534544ffffffffffffffff000000096e6f20637265646974ffffffff00000000');
insert into work values ('0689574c-95a1-18dd-4a24-5f3c54b4cd37', 'call:billing.create', 'accepted', '01900000-0000-7000-8000-000000000010', 'WAITING', '2', '1', '1', '0', null, null, '67662f5b-58a9-dd59-bed9-dea4a50fe5bb', '2026-12-31 11:56:38.254922', '2036-12-28 11:56:38.254922', '2036-12-28 11:56:38.254922', null, null, null, null, null, null, null, null, x'0000000861636365707465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000000000085054383736303048ffffffffffffffff', x'0000000750454e44494e4700000004747275650000000566616c7365000000013100000025000000084143434550544544ffffffff000000057265662d31ffffffffffffffff00000000');
insert into work values ('06b94178-3ee0-4d36-4a9f-d9957a87ffd5', 'call:saga/checkout/charge', '01a2cbf5-93f5-73d7-9f88-0f481f0d721e/charge', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:38.844118', null, null, null, '2026-12-31 11:56:38.885678', null, null, null, null, null, null, x'0000002b30316132636266352d393366352d373364372d396638382d3066343831663064373231652f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
insert into work values ('0915a7ce-4d0e-4777-f5a9-43cb679e53cc', 'call:saga/checkout/charge', '01a2cbf5-930a-7576-8a08-be1a30a77020/charge', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:38.665234', null, null, null, '2026-12-31 11:56:38.713468', null, null, null, null, null, null, x'0000002b30316132636266352d393330612d373537362d386130382d6265316133306137373032302f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
insert into work values ('12e7139b-70bc-1659-bf8a-80d4e94a9279', 'call:mail.send', 'unwanted', '01900000-0000-7000-8000-00000000000d', 'DISCARDED', '1', '0', '0', '0', null, null, null, '2026-12-31 11:56:39.535791', null, null, null, '2026-12-31 11:56:39.558554', null, null, null, null, null, null, x'00000008756e77616e7465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030306400000000ffffffffffffffffffffffff', null);
insert into work values ('367e6cff-c0b7-84c3-a225-6cc6804c05e9', 'outbox:events', null, '01900000-0000-7000-8000-000000000010', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:37.577093', null, null, null, '2026-12-31 11:56:37.971991', null, null, null, null, null, null, null, null);
insert into work values ('6a8e4998-dff7-80d9-ccd1-c68d3cff079e', 'inbox:billing', null, '01900000-0000-7000-8000-000000000010', 'DONE', '0', '0', '0', '0', null, null, null, '2026-12-31 11:56:38.110443', null, null, null, '2026-12-31 11:56:38.110443', null, null, null, null, null, null, null, null);
insert into work values ('6cf77eb5-3b52-6b3a-7300-39ee6ced875a', 'call:saga/checkout/reserve', '01a2cbf5-9481-701e-80c5-45fee35f4db9/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:38.927787', null, null, null, '2026-12-31 11:56:38.997525', null, null, null, null, null, null, x'0000002c30316132636266352d393438312d373031652d383063352d3435666565333566346462392f726573657276650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
insert into work values ('6d07879d-7de1-cfda-ef70-ee619801ec18', 'call:saga/checkout/reserve', '01a2cbf5-930a-7576-8a08-be1a30a77020/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:38.562964', null, null, null, '2026-12-31 11:56:38.642233', null, null, null, null, null, null, x'0000002c30316132636266352d393330612d373537362d386130382d6265316133306137373032302f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
insert into work values ('6e7f51bc-9bd0-db31-a4c8-211110351364', 'call:saga/checkout/reserve', '01a2cbf5-93f5-73d7-9f88-0f481f0d721e/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:38.779552', null, null, null, '2026-12-31 11:56:38.832271', null, null, null, null, null, null, x'0000002c30316132636266352d393366352d373364372d396638382d3066343831663064373231652f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
insert into work values ('8237f31d-cf8c-98b4-bdf2-a3f7ff15e273', 'outbox:events', 'held', '01900000-0000-7000-8000-000000000010', 'HELD', '1', '0', '0', '0', '1841887434779575724', 'd1557bdb-ed48-7b7b-2783-c927b0811060', null, '2026-12-31 11:56:38.026929', null, null, null, null, null, null, null, null, null, null, x'0000000d6f726465722e6368616e6765640000000468656c640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000133', null);
insert into work values ('87cf1166-f7ef-7a91-1f07-d36df5b7df16', 'inbox:billing', 'parked', '01900000-0000-7000-8000-000000000010', 'PARKED', '1', '0', '0', '0', null, null, null, '2026-12-31 11:56:38.209245', '2036-12-28 11:56:38.226079', '2036-12-28 11:56:38.226079', null, null, 'order', 'billing', '01900000-0000-7000-8000-000000000010', null, null, null, x'0000000d6f726465722e6368616e676564000000067061726b65640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000136', null);
insert into work values ('97d9c5ae-075e-4114-43d8-9870a8230d8a', 'call:saga/checkout/charge', '01a2cbf5-9481-701e-80c5-45fee35f4db9/charge', '01900000-0000-7000-8000-000000000011', 'UNKNOWN', '2', '1', '1', '0', null, null, null, '2026-12-31 11:56:39.008440', null, null, '2026-12-31 11:56:39.045632', null, null, null, null, null, null, 'timed out', x'0000002b30316132636266352d393438312d373031652d383063352d3435666565333566346462392f6368617267650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', x'00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000');
insert into work values ('c1946fb6-81a2-328b-58dd-18d7b298234a', 'inbox:billing', null, '01900000-0000-7000-8000-000000000010', 'DONE', '0', '0', '0', '0', null, null, null, '2026-12-31 11:56:38.144388', null, null, null, '2026-12-31 11:56:38.144388', null, null, null, null, null, null, null, null);
insert into work values ('d1557bdb-ed48-7b7b-2783-c927b0811060', 'outbox:events', 'dead', '01900000-0000-7000-8000-000000000010', 'DEAD', '2', '1', '1', '0', '1841887434742141356', null, null, '2026-12-31 11:56:37.990372', null, null, '2026-12-31 11:56:38.009121', null, null, null, null, null, null, 'java.io.IOException: broker down', x'0000000d6f726465722e6368616e67656400000004646561640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000132', null);
insert into work values ('e8664850-8624-a0c1-b124-146f6757fe43', 'call:billing.create', 'unknown', '01900000-0000-7000-8000-000000000010', 'UNKNOWN', '2', '1', '1', '0', null, null, null, '2026-12-31 11:56:38.262581', null, null, '2026-12-31 11:56:38.436570', null, null, null, null, null, null, 'timed out', x'00000007756e6b6e6f776e0000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', x'00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000');
insert into work values ('fa309129-9638-86e1-d5ec-fbd613e1b581', 'call:billing.create', 'pending', '01900000-0000-7000-8000-000000000010', 'READY', '0', '0', '0', '0', null, null, null, '2026-12-31 11:56:38.454542', '2026-12-31 11:56:38.454542', '2036-12-28 11:56:38.454542', null, null, null, null, null, null, null, null, x'0000000770656e64696e670000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000500ff275c0a000000085054383736303048ffffffffffffffff', null);
CREATE TABLE `work_kind` (
  `kind` varchar(120) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`kind`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into work_kind values ('call:billing.create');
insert into work_kind values ('call:saga/checkout/charge');
insert into work_kind values ('call:saga/checkout/reserve');
insert into work_kind values ('call:saga/checkout/reserve/undo');
insert into work_kind values ('callback:billing.create');
insert into work_kind values ('callback:saga/checkout/charge');
insert into work_kind values ('callback:saga/checkout/reserve');
insert into work_kind values ('callback:saga/checkout/reserve/undo');
insert into work_kind values ('orphan:billing.create');
insert into work_kind values ('orphan:saga/checkout/charge');
insert into work_kind values ('orphan:saga/checkout/reserve');
insert into work_kind values ('orphan:saga/checkout/reserve/undo');
insert into work_kind values ('outbox:events');
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_identity` AS select `alias`.`survivor_id` AS `canonical_id`,`alias`.`entity_type` AS `entity_type`,`alias`.`system_name` AS `system_name`,`alias`.`external_id` AS `external_id` from `alias` where (`alias`.`live` = true);
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_primary` AS select `alias`.`survivor_id` AS `canonical_id`,`alias`.`entity_type` AS `entity_type`,`alias`.`system_name` AS `system_name`,`alias`.`external_id` AS `external_id` from `alias` where (`alias`.`is_primary` = true);
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_survivor` AS select `entity`.`id` AS `canonical_id`,`entity`.`survivor_id` AS `survivor_id` from `entity` where (0 = `entity`.`erased`);
