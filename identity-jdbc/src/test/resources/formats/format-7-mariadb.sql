create database canonid;
use canonid;
CREATE TABLE `alias` (
  `id` char(36) NOT NULL,
  `entity_type` varchar(100) NOT NULL,
  `system_name` varchar(100) NOT NULL,
  `match_key` varchar(512) NOT NULL,
  `external_id` varchar(512) NOT NULL,
  `holder_id` char(36) NOT NULL,
  `survivor_id` char(36) NOT NULL,
  `is_primary` tinyint(1) DEFAULT NULL,
  `live` tinyint(1) DEFAULT NULL,
  `demoted_by` char(36) DEFAULT NULL,
  `started_at` datetime(6) NOT NULL,
  `ended_at` datetime(6) DEFAULT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `alias_one_holder` (`system_name`,`match_key`,`entity_type`,`live`),
  UNIQUE KEY `alias_one_primary` (`survivor_id`,`system_name`,`is_primary`),
  CONSTRAINT `alias_flags` CHECK (coalesce(`live`,1) = 1 and coalesce(`is_primary`,1) = 1 and `live` is null = (`ended_at` is not null) and (`is_primary` is null or `live` is not null))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into alias values ('01a2cbf5-9cac-7bfd-b4d2-7f82aad6ce69', 'customer', 'sap', '123', '000123', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2026-12-31 11:56:41.004782', null);
insert into alias values ('01a2cbf5-9d0b-7995-a5d9-59dfef9b8793', 'customer', 'crm', 'a', 'a', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2026-12-31 11:56:41.099646', null);
insert into alias values ('01a2cbf5-9d14-72ca-b6cf-9724a94a13f8', 'customer', 'crm', 'b', 'b', '01900000-0000-7000-8000-00000000000b', '01900000-0000-7000-8000-00000000000a', null, '1', '01a2cbf5-9d9a-7e87-b3fb-83c9cafd970c', '2026-12-31 11:56:41.108243', null);
insert into alias values ('01a2cbf5-9d21-70dd-a3f0-e403bdcc4737', 'customer', 'web', 'O''Brien; "Zoë" \\ 東京 😀', 'O''Brien; "Zoë" \\ 東京 😀', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2026-12-31 11:56:41.121093', null);
insert into alias values ('01a2cbf5-9dae-7bc9-869c-e18bbafc492a', 'customer', 'mail', 'old@example.org', 'Old@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', null, '1', '01a2cbf5-9dfe-7fab-ad97-de084a91bc33', '2026-12-31 11:56:41.262937', null);
insert into alias values ('01a2cbf5-9dca-73f6-a30d-0004efbf9a1c', 'customer', 'mail', 'new@example.org', 'New@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2026-12-31 11:56:41.276869', null);
insert into alias values ('01a2cbf5-9e10-7646-8925-c2fd99573105', 'customer', 'shop', 'split', 'split', '01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5', '01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5', '1', '1', null, '2026-12-31 11:56:41.360432', null);
insert into alias values ('01a2cbf5-9e82-7903-b576-f9f42a2b76cf', 'customer', 'crm', 'd', 'd', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', '1', '1', null, '2026-12-31 11:56:41.474648', null);
insert into alias values ('01a2cbf5-9f5d-73a6-875a-21a64f578221', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000f', null, null, null, '2020-10-25 00:30:00.123456', '2026-12-31 11:56:41.710923');
insert into alias values ('01a2cbf5-9f90-773b-b0a6-88d4f00020fe', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', '1', '1', null, '2026-12-31 11:56:41.744487', null);
insert into alias values ('01a2cbf5-9f9b-74c3-8468-30cc7c780ee4', 'order', 'portal', '10482', '10482', '01a2cbf5-9f9b-73ee-8467-b0f10a4cf5eb', '01a2cbf5-9f9b-73ee-8467-b0f10a4cf5eb', '1', '1', null, '2026-12-31 11:56:41.755378', null);
CREATE TABLE `apart` (
  `one_id` char(36) NOT NULL,
  `other_id` char(36) NOT NULL,
  PRIMARY KEY (`one_id`,`other_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into apart values ('01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000d');
insert into apart values ('01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000a');
CREATE TABLE `entity` (
  `id` char(36) NOT NULL,
  `entity_type` varchar(100) NOT NULL,
  `survivor_id` char(36) NOT NULL,
  `parent_id` char(36) DEFAULT NULL,
  `merge_stamp` char(36) DEFAULT NULL,
  `merged_at` datetime(6) DEFAULT NULL,
  `created_at` datetime(6) NOT NULL,
  `split_from` char(36) DEFAULT NULL,
  `erased` tinyint(1) NOT NULL,
  `version` bigint(20) NOT NULL,
  `alias_count` int(11) NOT NULL,
  `member_count` int(11) NOT NULL,
  `touches` bigint(20) NOT NULL INVISIBLE DEFAULT 0,
  PRIMARY KEY (`id`),
  KEY `entity_members` (`survivor_id`),
  CONSTRAINT `entity_edge_whole` CHECK (`parent_id` is null = (`merge_stamp` is null) and `parent_id` is null = (`merged_at` is null))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into entity values ('01900000-0000-7000-8000-00000000000a', 'customer', '01900000-0000-7000-8000-00000000000a', null, null, null, '2026-12-31 11:56:41.004782', null, '0', '13', '6', '3');
insert into entity values ('01900000-0000-7000-8000-00000000000b', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '01a2cbf5-9d9a-7e87-b3fb-83c9cafd970c', '2026-12-31 11:56:41.206585', '2026-12-31 11:56:41.108243', null, '0', '3', '0', '0');
insert into entity values ('01900000-0000-7000-8000-00000000000c', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000b', '01a2cbf5-9d54-7eb7-a32e-47d55c6343b3', '2026-12-31 11:56:41.135415', '2026-12-31 11:56:41.121093', null, '0', '2', '0', '0');
insert into entity values ('01900000-0000-7000-8000-00000000000d', 'customer', '01900000-0000-7000-8000-00000000000d', null, null, null, '2026-12-31 11:56:41.474648', null, '0', '7', '2', '1');
insert into entity values ('01900000-0000-7000-8000-00000000000e', 'customer', '01900000-0000-7000-8000-00000000000e', null, null, null, '2026-12-31 11:56:41.757441', null, '1', '2', '0', '1');
insert into entity values ('01900000-0000-7000-8000-00000000000f', 'customer', '01900000-0000-7000-8000-00000000000f', null, null, null, '2020-10-25 00:30:00.123456', null, '0', '2', '0', '1');
insert into entity values ('01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5', 'customer', '01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5', null, null, null, '2026-12-31 11:56:41.369801', '01900000-0000-7000-8000-00000000000a', '0', '1', '1', '1');
insert into entity values ('01a2cbf5-9f9b-73ee-8467-b0f10a4cf5eb', 'order', '01a2cbf5-9f9b-73ee-8467-b0f10a4cf5eb', null, null, null, '2026-12-31 11:56:41.755378', null, '0', '1', '1', '1');
insert into entity values ('01a2cbf5-a4fa-7bc1-a741-456e9e53134f', 'subscriber', '01a2cbf5-a4fa-7bc1-a741-456e9e53134f', null, null, null, '2026-12-31 11:56:43.130913', null, '1', '5', '0', '1');
CREATE TABLE `feed_head` (
  `id` int(11) NOT NULL CHECK (`id` = 1),
  `feed_position` bigint(20) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into feed_head values ('1', '12');
CREATE TABLE `inbox_version` (
  `kind` varchar(120) NOT NULL,
  `entity_id` char(36) NOT NULL,
  `version` bigint(20) NOT NULL,
  PRIMARY KEY (`entity_id`,`kind`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into inbox_version values ('inbox:billing', '01900000-0000-7000-8000-000000000010', '5');
CREATE TABLE `journal` (
  `entity_id` char(36) NOT NULL,
  `seq` bigint(20) NOT NULL AUTO_INCREMENT,
  `feed_position` bigint(20) DEFAULT NULL,
  `changed_at` datetime(6) NOT NULL,
  `other_id` char(36) DEFAULT NULL,
  `kind` varchar(30) NOT NULL,
  `effects` longtext NOT NULL,
  `actor` varchar(200) NOT NULL,
  `reason` varchar(2000) DEFAULT NULL,
  PRIMARY KEY (`seq`),
  KEY `journal_entity` (`entity_id`),
  KEY `journal_feed` (`feed_position`,`seq`),
  KEY `journal_other` (`other_id`)
) ENGINE=InnoDB AUTO_INCREMENT=31 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into journal values ('01900000-0000-7000-8000-00000000000a', '1', '1', '2026-12-31 11:56:41.004782', null, 'CREATED', 'I P01a2cbf5-9cac-7bfd-b4d2-7f82aad6ce69', 'steward', 'sample');
insert into journal values ('00000000-0000-0000-0000-000000000000', '2', '2', '2026-12-31 11:56:41.014391', null, 'RULES_CHANGED', '', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '3', '3', '2026-12-31 11:56:41.099646', null, 'ALIASED', 'P01a2cbf5-9d0b-7995-a5d9-59dfef9b8793', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000b', '4', '4', '2026-12-31 11:56:41.108243', null, 'CREATED', 'I P01a2cbf5-9d14-72ca-b6cf-9724a94a13f8', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000c', '5', '5', '2026-12-31 11:56:41.121093', null, 'CREATED', 'I P01a2cbf5-9d21-70dd-a3f0-e403bdcc4737', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000b', '6', '6', '2026-12-31 11:56:41.135415', '01900000-0000-7000-8000-00000000000c', 'MERGED', 'I01900000-0000-7000-8000-00000000000c P01a2cbf5-9d21-70dd-a3f0-e403bdcc4737', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '7', '7', '2026-12-31 11:56:41.206585', '01900000-0000-7000-8000-00000000000b', 'MERGED', 'I01900000-0000-7000-8000-00000000000c I01900000-0000-7000-8000-00000000000b S01a2cbf5-9d14-72ca-b6cf-9724a94a13f8 P01a2cbf5-9d21-70dd-a3f0-e403bdcc4737', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '8', '8', '2026-12-31 11:56:41.262937', null, 'ALIASED', 'P01a2cbf5-9dae-7bc9-869c-e18bbafc492a', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '9', '9', '2026-12-31 11:56:41.276869', null, 'ALIASED', 'S01a2cbf5-9dca-73f6-a30d-0004efbf9a1c', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '10', '10', '2026-12-31 11:56:41.326368', null, 'MADE_PRIMARY', 'S01a2cbf5-9dae-7bc9-869c-e18bbafc492a P01a2cbf5-9dca-73f6-a30d-0004efbf9a1c', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '11', '11', '2026-12-31 11:56:41.360432', null, 'ALIASED', 'P01a2cbf5-9e10-7646-8925-c2fd99573105', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '12', '12', '2026-12-31 11:56:41.369801', '01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5', 'SPLIT', 'I01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5>01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5 P01a2cbf5-9e10-7646-8925-c2fd99573105>01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000d', '13', null, '2026-12-31 11:56:41.474648', null, 'CREATED', 'I P01a2cbf5-9e82-7903-b576-f9f42a2b76cf', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '14', null, '2026-12-31 11:56:41.486120', '01900000-0000-7000-8000-00000000000d', 'MERGED', 'I01900000-0000-7000-8000-00000000000d S01a2cbf5-9e82-7903-b576-f9f42a2b76cf', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '15', null, '2026-12-31 11:56:41.526749', '01900000-0000-7000-8000-00000000000d', 'UNMERGED', 'I01900000-0000-7000-8000-00000000000d>01900000-0000-7000-8000-00000000000d P01a2cbf5-9e82-7903-b576-f9f42a2b76cf>01900000-0000-7000-8000-00000000000d', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '16', null, '2026-12-31 11:56:41.568525', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '17', null, '2026-12-31 11:56:41.611482', '01900000-0000-7000-8000-00000000000d', 'MERGE_ALLOWED', '', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '18', null, '2026-12-31 11:56:41.649716', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000f', '19', null, '2026-12-31 11:56:41.683221', null, 'CREATED', 'I P01a2cbf5-9f5d-73a6-875a-21a64f578221', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000f', '20', null, '2026-12-31 11:56:41.710923', null, 'RETIRED', 'R01a2cbf5-9f5d-73a6-875a-21a64f578221', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000d', '21', null, '2026-12-31 11:56:41.744487', null, 'ALIASED', 'P01a2cbf5-9f90-773b-b0a6-88d4f00020fe', 'steward', 'sample');
insert into journal values ('01a2cbf5-9f9b-73ee-8467-b0f10a4cf5eb', '22', null, '2026-12-31 11:56:41.755378', null, 'CREATED', 'I P01a2cbf5-9f9b-74c3-8468-30cc7c780ee4', 'steward', 'sample');
insert into journal values ('01900000-0000-7000-8000-00000000000e', '23', null, '2026-12-31 11:56:41.757441', null, 'CREATED', 'I P01a2cbf5-9f9d-76ad-bb6a-a85bb777c9c4', 'steward', null);
insert into journal values ('01900000-0000-7000-8000-00000000000e', '24', null, '2026-12-31 11:56:41.768669', null, 'ERASED', 'I E01a2cbf5-9f9d-76ad-bb6a-a85bb777c9c4', 'steward', 'sample');
insert into journal values ('01a2cbf5-a4fa-7bc1-a741-456e9e53134f', '25', null, '2026-12-31 11:56:43.130913', null, 'CREATED', 'I P01a2cbf5-a4fa-7e48-a742-2400a454cac8', 'anonymous', null);
insert into journal values ('01a2cbf5-a4fa-7bc1-a741-456e9e53134f', '26', null, '2026-12-31 11:56:43.132426', null, 'ALIASED', 'P01a2cbf5-a4fc-7672-99ed-059bec4019ff', 'anonymous', null);
insert into journal values ('01a2cbf5-a4fa-7bc1-a741-456e9e53134f', '27', null, '2026-12-31 11:56:43.138858', null, 'SUPPRESSED', '', 'anonymous', null);
insert into journal values ('01a2cbf5-a4fa-7bc1-a741-456e9e53134f', '28', null, '2026-12-31 11:56:43.138858', null, 'ERASED', 'I E01a2cbf5-a4fa-7e48-a742-2400a454cac8 E01a2cbf5-a4fc-7672-99ed-059bec4019ff', 'anonymous', null);
insert into journal values ('01a2cbf5-a4fa-7bc1-a741-456e9e53134f', '30', null, '2026-12-31 11:56:43.248618', null, 'UNSUPPRESSED', '', 'anonymous', null);
CREATE TABLE `number_counter` (
  `series` varchar(50) NOT NULL,
  `business_day` date NOT NULL,
  `last_used` bigint(20) NOT NULL,
  PRIMARY KEY (`series`,`business_day`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into number_counter values ('invoice', '2026-12-25', '41');
CREATE TABLE `operator_action` (
  `id` char(36) NOT NULL,
  `subject_id` char(36) NOT NULL,
  `entity_id` char(36) DEFAULT NULL,
  `kind` varchar(10) NOT NULL,
  `acted_at` datetime(6) NOT NULL,
  `actor` varchar(200) NOT NULL,
  `reason` varchar(2000) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `operator_action_subject` (`subject_id`),
  KEY `operator_action_reasons` (`entity_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into operator_action values ('01a2cbf5-a4f3-7e6d-9785-fe5055cf86d1', '12e7139b-70bc-1659-bf8a-80d4e94a9279', '01900000-0000-7000-8000-00000000000d', 'DISCARD', '2026-12-31 11:56:43.124780', 'steward', 'sample');
CREATE TABLE `review` (
  `id` char(36) NOT NULL,
  `entity_type` varchar(100) NOT NULL,
  `one_id` char(36) NOT NULL,
  `other_id` char(36) NOT NULL,
  `status` varchar(10) NOT NULL,
  `opened_at` datetime(6) NOT NULL,
  `closed_at` datetime(6) DEFAULT NULL,
  `joined_to` char(36) DEFAULT NULL,
  `actor` varchar(200) DEFAULT NULL,
  `reason` varchar(2000) DEFAULT NULL,
  PRIMARY KEY (`id`),
  KEY `review_one` (`one_id`),
  KEY `review_other` (`other_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into review values ('01a2cbf5-a421-7d04-97f1-c49d37f7542f', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000f', 'DISMISSED', '2026-12-31 11:56:42.857248', '2026-12-31 11:56:42.953894', null, 'steward', 'sample');
insert into review values ('01a2cbf5-a4aa-7fbd-b794-2f7ec1c3fca5', 'customer', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000d', 'OPEN', '2026-12-31 11:56:43.022840', null, null, null, null);
insert into review values ('01a2cbf5-a4d8-78aa-9f2f-6c997c6f69ae', 'customer', '01900000-0000-7000-8000-00000000000d', '01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5', 'OPEN', '2026-12-31 11:56:43.065895', null, null, null, null);
CREATE TABLE `review_ground` (
  `id` char(36) NOT NULL,
  `review_id` char(36) NOT NULL,
  `one_id` char(36) NOT NULL,
  `other_id` char(36) DEFAULT NULL,
  `tenure_id` char(36) DEFAULT NULL,
  `proposed_at` datetime(6) NOT NULL,
  `actor` varchar(200) NOT NULL,
  `reason` varchar(2000) NOT NULL,
  PRIMARY KEY (`id`),
  KEY `review_ground_review` (`review_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into review_ground values ('01a2cbf5-a42a-706d-8751-33b390c4dd56', '01a2cbf5-a421-7d04-97f1-c49d37f7542f', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000f', null, '2026-12-31 11:56:42.857248', 'steward', 'same street');
insert into review_ground values ('01a2cbf5-a4ac-7ac3-92d3-ec4e7287d1a0', '01a2cbf5-a4aa-7fbd-b794-2f7ec1c3fca5', '01900000-0000-7000-8000-00000000000f', null, '01a2cbf5-9f90-773b-b0a6-88d4f00020fe', '2026-12-31 11:56:43.022840', 'steward', 'on an old receipt');
insert into review_ground values ('01a2cbf5-a4de-7451-8030-50b357294d8b', '01a2cbf5-a4d8-78aa-9f2f-6c997c6f69ae', '01900000-0000-7000-8000-00000000000d', '01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5', null, '2026-12-31 11:56:43.065895', 'steward', 'both paid at till 7');
CREATE TABLE `review_open` (
  `review_id` char(36) NOT NULL,
  `low_id` char(36) NOT NULL,
  `high_id` char(36) NOT NULL,
  PRIMARY KEY (`review_id`),
  UNIQUE KEY `review_one_a_pair` (`low_id`,`high_id`),
  KEY `review_open_high` (`high_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into review_open values ('01a2cbf5-a4aa-7fbd-b794-2f7ec1c3fca5', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000f');
insert into review_open values ('01a2cbf5-a4d8-78aa-9f2f-6c997c6f69ae', '01900000-0000-7000-8000-00000000000d', '01a2cbf5-9e2b-7ba6-bab5-a5aa188be1d5');
CREATE TABLE `rule_set` (
  `id` int(11) NOT NULL CHECK (`id` = 1),
  `revision` char(36) NOT NULL,
  `properties` longtext NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into rule_set values ('1', '2150a6a2-b11d-4d93-8798-31eb56adf520', 'customer.cap=50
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
  `id` char(36) NOT NULL,
  `start_key` char(36) NOT NULL,
  `name` varchar(40) NOT NULL,
  `entity_id` char(36) NOT NULL,
  `steps` longtext NOT NULL,
  `undoable` int(11) NOT NULL,
  `status` varchar(12) NOT NULL,
  `step` int(11) NOT NULL,
  `failed_step` int(11) DEFAULT NULL,
  `work_id` char(36) DEFAULT NULL,
  `doubted` tinyint(1) NOT NULL DEFAULT 0,
  `payload` longblob DEFAULT NULL,
  `started_at` datetime(6) NOT NULL,
  `changed_at` datetime(6) NOT NULL,
  PRIMARY KEY (`id`),
  UNIQUE KEY `start_key` (`start_key`),
  KEY `saga_entity` (`entity_id`),
  KEY `saga_status` (`status`,`changed_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into saga values ('01a2cbf5-a2c6-7628-b8d0-823116808197', '38e9af9d-e77a-d6c9-c869-0be9d6432a5d', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', '1', 'COMPLETED', '1', null, null, '0', null, '2026-12-31 11:56:42.567375', '2026-12-31 11:56:42.656465');
insert into saga values ('01a2cbf5-a330-7aa0-9d65-c9d0e693ce0f', '988e00e7-53ba-6b01-411f-c0612b5e89cb', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', '1', 'RUNNING', '1', null, '0198b80b-85b1-2ace-ddb3-528e203b04c2', '1', x'74776f206974656d73', '2026-12-31 11:56:42.673300', '2026-12-31 11:56:42.744554');
CREATE TABLE `store_format` (
  `version` int(11) NOT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into store_format values ('1');
insert into store_format values ('2');
insert into store_format values ('3');
insert into store_format values ('4');
insert into store_format values ('5');
insert into store_format values ('6');
insert into store_format values ('7');
CREATE TABLE `subscription` (
  `name` varchar(100) NOT NULL,
  `feed_position` bigint(20) NOT NULL CHECK (`feed_position` >= 0),
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into subscription values ('index', '5');
CREATE TABLE `suppressed_entity` (
  `entity_id` char(36) NOT NULL,
  PRIMARY KEY (`entity_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into suppressed_entity values ('01a2cbf5-a4fa-7bc1-a741-456e9e53134f');
CREATE TABLE `suppressed_system` (
  `entity_type` varchar(100) NOT NULL,
  `system_name` varchar(100) NOT NULL,
  PRIMARY KEY (`entity_type`,`system_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into suppressed_system values ('subscriber', 'newsletter');
CREATE TABLE `suppression` (
  `digest` char(36) NOT NULL,
  `entity_type` varchar(100) NOT NULL,
  `system_name` varchar(100) NOT NULL,
  `entity_id` char(36) NOT NULL,
  PRIMARY KEY (`digest`),
  KEY `suppression_system` (`entity_type`,`system_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into suppression values ('3a67d600-8c09-de9f-abe7-90d188e3cff8', 'subscriber', 'newsletter', '01a2cbf5-a4fa-7bc1-a741-456e9e53134f');
CREATE TABLE `suppression_key` (
  `id` int(11) NOT NULL CHECK (`id` = 1),
  `key_check` char(36) NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into suppression_key values ('1', '54051d83-c8bc-c9c0-e077-94f1f76f2b4b');
CREATE TABLE `sync_turn` (
  `entity_id` char(36) NOT NULL,
  `turns` bigint(20) NOT NULL,
  PRIMARY KEY (`entity_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into sync_turn values ('01900000-0000-7000-8000-00000000000a', '2');
CREATE TABLE `sync_version` (
  `alias_id` char(36) NOT NULL,
  `version` bigint(20) NOT NULL,
  PRIMARY KEY (`alias_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into sync_version values ('01a2cbf5-9d0b-7995-a5d9-59dfef9b8793', '5');
CREATE TABLE `sync_write` (
  `turn` bigint(20) NOT NULL,
  `entity_id` char(36) NOT NULL,
  `system_name` varchar(100) NOT NULL,
  `digest` char(36) NOT NULL,
  `echo` varchar(10) NOT NULL,
  `expires_at` datetime(6) NOT NULL,
  PRIMARY KEY (`turn`),
  KEY `sync_write_entity` (`entity_id`,`system_name`,`expires_at`),
  KEY `sync_write_expiry` (`expires_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into sync_write values ('1841887439721773508', '01900000-0000-7000-8000-00000000000a', 'crm', 'deae0906-0dcc-8c1b-089b-d48a9c05efeb', 'EXPECTED', '2036-12-28 11:56:42.826894');
CREATE TABLE `work` (
  `id` char(36) NOT NULL,
  `kind` varchar(120) NOT NULL,
  `work_key` varchar(512) DEFAULT NULL,
  `entity_id` char(36) DEFAULT NULL,
  `state` varchar(10) NOT NULL,
  `token` bigint(20) NOT NULL DEFAULT 0,
  `attempts` int(11) NOT NULL DEFAULT 0,
  `in_doubt` tinyint(1) NOT NULL DEFAULT 0,
  `erased` tinyint(1) NOT NULL DEFAULT 0,
  `turn` bigint(20) DEFAULT NULL,
  `behind` char(36) DEFAULT NULL,
  `reference` char(36) DEFAULT NULL,
  `created_at` datetime(6) NOT NULL,
  `due_at` datetime(6) DEFAULT NULL,
  `expires_at` datetime(6) DEFAULT NULL,
  `failed_at` datetime(6) DEFAULT NULL,
  `finished_at` datetime(6) DEFAULT NULL,
  `wait_type` varchar(100) DEFAULT NULL,
  `wait_system` varchar(100) DEFAULT NULL,
  `wait_entity` char(36) DEFAULT NULL,
  `wait_id` varchar(512) DEFAULT NULL,
  `wait_key` varchar(512) DEFAULT NULL,
  `last_error` longtext DEFAULT NULL,
  `payload` longblob DEFAULT NULL,
  `progress` longblob DEFAULT NULL,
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
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into work values ('0198b80b-85b1-2ace-ddb3-528e203b04c2', 'call:saga/checkout/charge', '01a2cbf5-a330-7aa0-9d65-c9d0e693ce0f/charge', '01900000-0000-7000-8000-000000000011', 'UNKNOWN', '2', '1', '1', '0', null, null, null, '2026-12-31 11:56:42.739472', null, null, '2026-12-31 11:56:42.769142', null, null, null, null, null, null, 'timed out', x'0000002b30316132636266352d613333302d376161302d396436352d6339643065363933636530662f6368617267650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', x'00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000');
insert into work values ('05f1a902-6adc-70d3-e6af-c43c1d363be5', 'call:billing.create', 'refused', '01900000-0000-7000-8000-000000000010', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:42.288386', null, null, '2026-12-31 11:56:42.348095', '2026-12-31 11:56:42.343872', null, null, null, null, null, 'no credit', x'00000007726566757365640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', x'000000075245465553454400000004747275650000000566616c73650000000131000000280000000752454655534544ffffffffffffffff000000096e6f20637265646974ffffffff00000000');
insert into work values ('0689574c-95a1-18dd-4a24-5f3c54b4cd37', 'call:billing.create', 'accepted', '01900000-0000-7000-8000-000000000010', 'WAITING', '2', '1', '1', '0', null, null, '67662f5b-58a9-dd59-bed9-dea4a50fe5bb', '2026-12-31 11:56:42.286993', '2036-12-28 11:56:42.286993', '2036-12-28 11:56:42.286993', null, null, null, null, null, null, null, null, x'0000000861636365707465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000000000085054383736303048ffffffffffffffff', x'0000000750454e44494e4700000004747275650000000566616c7365000000013100000025000000084143434550544544ffffffff000000057265662d31ffffffffffffffff00000000');
insert into work values ('12e7139b-70bc-1659-bf8a-80d4e94a9279', 'call:mail.send', 'unwanted', '01900000-0000-7000-8000-00000000000d', 'DISCARDED', '1', '0', '0', '0', null, null, null, '2026-12-31 11:56:43.108032', null, null, null, '2026-12-31 11:56:43.117234', null, null, null, null, null, null, x'00000008756e77616e7465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030306400000000ffffffffffffffffffffffff', null);
insert into work values ('2aba72c1-ad32-db27-f339-eddad47b25b7', 'call:saga/checkout/reserve', '01a2cbf5-a223-7d36-80c0-7032e892dae8/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:42.415463', null, null, null, '2026-12-31 11:56:42.497746', null, null, null, null, null, null, x'0000002c30316132636266352d613232332d376433362d383063302d3730333265383932646165382f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
insert into work values ('367e6cff-c0b7-84c3-a225-6cc6804c05e9', 'outbox:events', null, '01900000-0000-7000-8000-000000000010', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:42.080496', null, null, null, '2026-12-31 11:56:42.119308', null, null, null, null, null, null, null, null);
insert into work values ('3a9f0271-ea3f-bf5a-d6ae-5ab385cb744a', 'call:saga/checkout/reserve', '01a2cbf5-a330-7aa0-9d65-c9d0e693ce0f/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:42.680323', null, null, null, '2026-12-31 11:56:42.732681', null, null, null, null, null, null, x'0000002c30316132636266352d613333302d376161302d396436352d6339643065363933636530662f726573657276650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
insert into work values ('4953c3af-d3f5-8695-ecbf-ed51eeaceeb0', 'call:saga/checkout/charge', '01a2cbf5-a2c6-7628-b8d0-823116808197/charge', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:42.612101', null, null, null, '2026-12-31 11:56:42.649274', null, null, null, null, null, null, x'0000002b30316132636266352d613263362d373632382d623864302d3832333131363830383139372f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
insert into work values ('53d47426-4be9-0d13-07bb-b0ae710bdd1c', 'call:saga/checkout/reserve', '01a2cbf5-a2c6-7628-b8d0-823116808197/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:42.570101', null, null, null, '2026-12-31 11:56:42.603668', null, null, null, null, null, null, x'0000002c30316132636266352d613263362d373632382d623864302d3832333131363830383139372f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
insert into work values ('6a8e4998-dff7-80d9-ccd1-c68d3cff079e', 'inbox:billing', null, '01900000-0000-7000-8000-000000000010', 'DONE', '0', '0', '0', '0', null, null, null, '2026-12-31 11:56:42.237379', null, null, null, '2026-12-31 11:56:42.237379', null, null, null, null, null, null, null, null);
insert into work values ('8237f31d-cf8c-98b4-bdf2-a3f7ff15e273', 'outbox:events', 'held', '01900000-0000-7000-8000-000000000010', 'HELD', '1', '0', '0', '0', '1841887439047921092', 'd1557bdb-ed48-7b7b-2783-c927b0811060', null, '2026-12-31 11:56:42.195235', null, null, null, null, null, null, null, null, null, null, x'0000000d6f726465722e6368616e6765640000000468656c640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000133', null);
insert into work values ('87cf1166-f7ef-7a91-1f07-d36df5b7df16', 'inbox:billing', 'parked', '01900000-0000-7000-8000-000000000010', 'PARKED', '1', '0', '0', '0', null, null, null, '2026-12-31 11:56:42.273366', '2036-12-28 11:56:42.277618', '2036-12-28 11:56:42.277618', null, null, 'order', 'billing', '01900000-0000-7000-8000-000000000010', null, null, null, x'0000000d6f726465722e6368616e676564000000067061726b65640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000136', null);
insert into work values ('c1946fb6-81a2-328b-58dd-18d7b298234a', 'inbox:billing', null, '01900000-0000-7000-8000-000000000010', 'DONE', '0', '0', '0', '0', null, null, null, '2026-12-31 11:56:42.255819', null, null, null, '2026-12-31 11:56:42.255819', null, null, null, null, null, null, null, null);
insert into work values ('d1557bdb-ed48-7b7b-2783-c927b0811060', 'outbox:events', 'dead', '01900000-0000-7000-8000-000000000010', 'DEAD', '2', '1', '1', '0', '1841887438995027396', null, null, '2026-12-31 11:56:42.143581', null, null, '2026-12-31 11:56:42.173511', null, null, null, null, null, null, 'java.io.IOException: broker down', x'0000000d6f726465722e6368616e67656400000004646561640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000132', null);
insert into work values ('e8664850-8624-a0c1-b124-146f6757fe43', 'call:billing.create', 'unknown', '01900000-0000-7000-8000-000000000010', 'UNKNOWN', '2', '1', '1', '0', null, null, null, '2026-12-31 11:56:42.289051', null, null, '2026-12-31 11:56:42.372248', null, null, null, null, null, null, 'timed out', x'00000007756e6b6e6f776e0000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', x'00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000');
insert into work values ('f9750c64-25cd-5d45-8637-e2cdedf364f7', 'call:saga/checkout/charge', '01a2cbf5-a223-7d36-80c0-7032e892dae8/charge', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2026-12-31 11:56:42.505995', null, null, null, '2026-12-31 11:56:42.526029', null, null, null, null, null, null, x'0000002b30316132636266352d613232332d376433362d383063302d3730333265383932646165382f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000');
insert into work values ('fa309129-9638-86e1-d5ec-fbd613e1b581', 'call:billing.create', 'pending', '01900000-0000-7000-8000-000000000010', 'READY', '0', '0', '0', '0', null, null, null, '2026-12-31 11:56:42.384143', '2026-12-31 11:56:42.384143', '2036-12-28 11:56:42.384143', null, null, null, null, null, null, null, null, x'0000000770656e64696e670000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000500ff275c0a000000085054383736303048ffffffffffffffff', null);
CREATE TABLE `work_kind` (
  `kind` varchar(120) NOT NULL,
  PRIMARY KEY (`kind`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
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
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_identity` AS select `alias`.`survivor_id` AS `canonical_id`,`alias`.`entity_type` AS `entity_type`,`alias`.`system_name` AS `system_name`,`alias`.`external_id` AS `external_id` from `alias` where `alias`.`live` = 1;
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_primary` AS select `alias`.`survivor_id` AS `canonical_id`,`alias`.`entity_type` AS `entity_type`,`alias`.`system_name` AS `system_name`,`alias`.`external_id` AS `external_id` from `alias` where `alias`.`is_primary` = 1;
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_survivor` AS select `entity`.`id` AS `canonical_id`,`entity`.`survivor_id` AS `survivor_id` from `entity` where `entity`.`erased` = 0;
