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
  UNIQUE KEY `alias_one_holder` (`system_name`,`match_key`,`entity_type`,`live` DESC),
  UNIQUE KEY `alias_one_primary` (`survivor_id`,`system_name`,`is_primary` DESC),
  CONSTRAINT `alias_flags` CHECK (coalesce(`live`,1) = 1 and coalesce(`is_primary`,1) = 1 and `live` is null = (`ended_at` is not null) and (`is_primary` is null or `live` is not null))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into alias values ('01a2d077-40c6-713f-bab8-68cedf0e5a0c', 'customer', 'sap', '123', '000123', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2027-01-01 08:56:46.022148', null);
insert into alias values ('01a2d077-426f-76fb-a4ee-87878faa3d71', 'customer', 'crm', 'a', 'a', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2027-01-01 08:56:46.447528', null);
insert into alias values ('01a2d077-428d-763a-a437-cd076d979b9e', 'customer', 'crm', 'b', 'b', '01900000-0000-7000-8000-00000000000b', '01900000-0000-7000-8000-00000000000a', null, '1', '01a2d077-436e-74ef-b9c7-f6d2cd94c180', '2027-01-01 08:56:46.479098', null);
insert into alias values ('01a2d077-42a3-77e2-9055-828696ddad2f', 'customer', 'web', 'O''Brien; "Zoë" \\ 東京 😀', 'O''Brien; "Zoë" \\ 東京 😀', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2027-01-01 08:56:46.499562', null);
insert into alias values ('01a2d077-43b0-71d5-bab9-81d48c9482e9', 'customer', 'mail', 'old@example.org', 'Old@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', null, '1', '01a2d077-449c-7c22-ad5c-b2ff450ad0c2', '2027-01-01 08:56:46.768170', null);
insert into alias values ('01a2d077-4415-727a-9bcd-0168acd015ef', 'customer', 'mail', 'new@example.org', 'New@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2027-01-01 08:56:46.815510', null);
insert into alias values ('01a2d077-44c8-7c77-a27f-824e257c976c', 'customer', 'shop', 'split', 'split', '01a2d077-44fe-7b32-b4c9-311c06d70a2a', '01a2d077-44fe-7b32-b4c9-311c06d70a2a', '1', '1', null, '2027-01-01 08:56:47.048821', null);
insert into alias values ('01a2d077-45a5-761c-9fe9-329349bdda93', 'customer', 'crm', 'd', 'd', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', '1', '1', null, '2027-01-01 08:56:47.269431', null);
insert into alias values ('01a2d077-4769-7d7e-8ce0-44216e60b743', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000f', null, null, null, '2020-10-25 00:30:00.123456', '2027-01-01 08:56:47.741294');
insert into alias values ('01a2d077-47af-7ea4-9239-66c395cb5359', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', '1', '1', null, '2027-01-01 08:56:47.791947', null);
insert into alias values ('01a2d077-47b5-7dd0-94f6-2eefb0d978d2', 'order', 'portal', '10482', '10482', '01a2d077-47b5-7ceb-94f5-23f5f976b8b8', '01a2d077-47b5-7ceb-94f5-23f5f976b8b8', '1', '1', null, '2027-01-01 08:56:47.797873', null);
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
insert into entity values ('01900000-0000-7000-8000-00000000000a', 'customer', '01900000-0000-7000-8000-00000000000a', null, null, null, '2027-01-01 08:56:46.022148', null, '0', '13', '6', '3');
insert into entity values ('01900000-0000-7000-8000-00000000000b', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '01a2d077-436e-74ef-b9c7-f6d2cd94c180', '2027-01-01 08:56:46.655294', '2027-01-01 08:56:46.479098', null, '0', '3', '0', '0');
insert into entity values ('01900000-0000-7000-8000-00000000000c', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000b', '01a2d077-42e8-7630-b90d-5f5aee71c560', '2027-01-01 08:56:46.526652', '2027-01-01 08:56:46.499562', null, '0', '2', '0', '0');
insert into entity values ('01900000-0000-7000-8000-00000000000d', 'customer', '01900000-0000-7000-8000-00000000000d', null, null, null, '2027-01-01 08:56:47.269431', null, '0', '7', '2', '1');
insert into entity values ('01900000-0000-7000-8000-00000000000e', 'customer', '01900000-0000-7000-8000-00000000000e', null, null, null, '2027-01-01 08:56:47.805109', null, '1', '2', '0', '1');
insert into entity values ('01900000-0000-7000-8000-00000000000f', 'customer', '01900000-0000-7000-8000-00000000000f', null, null, null, '2020-10-25 00:30:00.123456', null, '0', '2', '0', '1');
insert into entity values ('01a2d077-44fe-7b32-b4c9-311c06d70a2a', 'customer', '01a2d077-44fe-7b32-b4c9-311c06d70a2a', null, null, null, '2027-01-01 08:56:47.069963', '01900000-0000-7000-8000-00000000000a', '0', '1', '1', '1');
insert into entity values ('01a2d077-47b5-7ceb-94f5-23f5f976b8b8', 'order', '01a2d077-47b5-7ceb-94f5-23f5f976b8b8', null, null, null, '2027-01-01 08:56:47.797873', null, '0', '1', '1', '1');
insert into entity values ('01a2d077-59c8-74f5-a661-1f2c5458d178', 'subscriber', '01a2d077-59c8-74f5-a661-1f2c5458d178', null, null, null, '2027-01-01 08:56:52.424441', null, '1', '5', '0', '1');
insert into entity values ('01a2d077-59de-76ec-88ce-0fffc7341ee3', 'subscriber', '01a2d077-59de-76ec-88ce-0fffc7341ee3', null, null, null, '2027-01-01 08:56:52.446562', null, '1', '3', '0', '1');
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
  `stored_at` datetime(6) DEFAULT utc_timestamp(6),
  PRIMARY KEY (`seq`),
  KEY `journal_entity` (`entity_id`),
  KEY `journal_feed` (`feed_position`,`seq`),
  KEY `journal_other` (`other_id`),
  KEY `journal_reasons` (`reason`(1))
) ENGINE=InnoDB AUTO_INCREMENT=33 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into journal values ('01900000-0000-7000-8000-00000000000a', '1', '1', '2027-01-01 08:56:46.022148', null, 'CREATED', 'I P01a2d077-40c6-713f-bab8-68cedf0e5a0c', 'steward', 'sample', '2027-01-01 08:56:46.035060');
insert into journal values ('00000000-0000-0000-0000-000000000000', '2', '2', '2027-01-01 08:56:46.057981', null, 'RULES_CHANGED', '', 'steward', 'sample', '2027-01-01 08:56:46.229621');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '3', '3', '2027-01-01 08:56:46.447528', null, 'ALIASED', 'P01a2d077-426f-76fb-a4ee-87878faa3d71', 'steward', 'sample', '2027-01-01 08:56:46.473968');
insert into journal values ('01900000-0000-7000-8000-00000000000b', '4', '4', '2027-01-01 08:56:46.479098', null, 'CREATED', 'I P01a2d077-428d-763a-a437-cd076d979b9e', 'steward', 'sample', '2027-01-01 08:56:46.493752');
insert into journal values ('01900000-0000-7000-8000-00000000000c', '5', '5', '2027-01-01 08:56:46.499562', null, 'CREATED', 'I P01a2d077-42a3-77e2-9055-828696ddad2f', 'steward', 'sample', '2027-01-01 08:56:46.521654');
insert into journal values ('01900000-0000-7000-8000-00000000000b', '6', '6', '2027-01-01 08:56:46.526652', '01900000-0000-7000-8000-00000000000c', 'MERGED', 'I01900000-0000-7000-8000-00000000000c P01a2d077-42a3-77e2-9055-828696ddad2f', 'steward', 'sample', '2027-01-01 08:56:46.610137');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '7', '7', '2027-01-01 08:56:46.655294', '01900000-0000-7000-8000-00000000000b', 'MERGED', 'I01900000-0000-7000-8000-00000000000c I01900000-0000-7000-8000-00000000000b S01a2d077-428d-763a-a437-cd076d979b9e P01a2d077-42a3-77e2-9055-828696ddad2f', 'steward', 'sample', '2027-01-01 08:56:46.750773');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '8', '8', '2027-01-01 08:56:46.768170', null, 'ALIASED', 'P01a2d077-43b0-71d5-bab9-81d48c9482e9', 'steward', 'sample', '2027-01-01 08:56:46.781754');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '9', '9', '2027-01-01 08:56:46.815510', null, 'ALIASED', 'S01a2d077-4415-727a-9bcd-0168acd015ef', 'steward', 'sample', '2027-01-01 08:56:46.926273');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '10', '10', '2027-01-01 08:56:46.953851', null, 'MADE_PRIMARY', 'S01a2d077-43b0-71d5-bab9-81d48c9482e9 P01a2d077-4415-727a-9bcd-0168acd015ef', 'steward', 'sample', '2027-01-01 08:56:47.036496');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '11', '11', '2027-01-01 08:56:47.048821', null, 'ALIASED', 'P01a2d077-44c8-7c77-a27f-824e257c976c', 'steward', 'sample', '2027-01-01 08:56:47.057435');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '12', '12', '2027-01-01 08:56:47.069963', '01a2d077-44fe-7b32-b4c9-311c06d70a2a', 'SPLIT', 'I01a2d077-44fe-7b32-b4c9-311c06d70a2a>01a2d077-44fe-7b32-b4c9-311c06d70a2a P01a2d077-44c8-7c77-a27f-824e257c976c>01a2d077-44fe-7b32-b4c9-311c06d70a2a', 'steward', 'sample', '2027-01-01 08:56:47.139240');
insert into journal values ('01900000-0000-7000-8000-00000000000d', '13', null, '2027-01-01 08:56:47.269431', null, 'CREATED', 'I P01a2d077-45a5-761c-9fe9-329349bdda93', 'steward', 'sample', '2027-01-01 08:56:47.285970');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '14', null, '2027-01-01 08:56:47.291507', '01900000-0000-7000-8000-00000000000d', 'MERGED', 'I01900000-0000-7000-8000-00000000000d S01a2d077-45a5-761c-9fe9-329349bdda93', 'steward', 'sample', '2027-01-01 08:56:47.371762');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '15', null, '2027-01-01 08:56:47.405551', '01900000-0000-7000-8000-00000000000d', 'UNMERGED', 'I01900000-0000-7000-8000-00000000000d>01900000-0000-7000-8000-00000000000d P01a2d077-45a5-761c-9fe9-329349bdda93>01900000-0000-7000-8000-00000000000d', 'steward', 'sample', '2027-01-01 08:56:47.483842');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '16', null, '2027-01-01 08:56:47.511617', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample', '2027-01-01 08:56:47.548517');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '17', null, '2027-01-01 08:56:47.561103', '01900000-0000-7000-8000-00000000000d', 'MERGE_ALLOWED', '', 'steward', 'sample', '2027-01-01 08:56:47.595030');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '18', null, '2027-01-01 08:56:47.602661', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample', '2027-01-01 08:56:47.662730');
insert into journal values ('01900000-0000-7000-8000-00000000000f', '19', null, '2027-01-01 08:56:47.682679', null, 'CREATED', 'I P01a2d077-4769-7d7e-8ce0-44216e60b743', 'steward', 'sample', '2027-01-01 08:56:47.738852');
insert into journal values ('01900000-0000-7000-8000-00000000000f', '20', null, '2027-01-01 08:56:47.741294', null, 'RETIRED', 'R01a2d077-4769-7d7e-8ce0-44216e60b743', 'steward', 'sample', '2027-01-01 08:56:47.790395');
insert into journal values ('01900000-0000-7000-8000-00000000000d', '21', null, '2027-01-01 08:56:47.791947', null, 'ALIASED', 'P01a2d077-47af-7ea4-9239-66c395cb5359', 'steward', 'sample', '2027-01-01 08:56:47.796341');
insert into journal values ('01a2d077-47b5-7ceb-94f5-23f5f976b8b8', '22', null, '2027-01-01 08:56:47.797873', null, 'CREATED', 'I P01a2d077-47b5-7dd0-94f6-2eefb0d978d2', 'steward', 'sample', '2027-01-01 08:56:47.804608');
insert into journal values ('01900000-0000-7000-8000-00000000000e', '23', null, '2027-01-01 08:56:47.805109', null, 'CREATED', 'I P01a2d077-47bd-70ea-a4b2-2acbaa796a99', 'steward', null, '2027-01-01 08:56:47.817010');
insert into journal values ('01900000-0000-7000-8000-00000000000e', '24', null, '2027-01-01 08:56:47.819401', null, 'ERASED', 'I E01a2d077-47bd-70ea-a4b2-2acbaa796a99', 'steward', 'sample', '2027-01-01 08:56:48.205453');
insert into journal values ('01a2d077-59c8-74f5-a661-1f2c5458d178', '25', null, '2027-01-01 08:56:52.424441', null, 'CREATED', 'I P01a2d077-59c8-76dc-a662-6aeb3805a83a', 'anonymous', null, '2027-01-01 08:56:52.425574');
insert into journal values ('01a2d077-59de-76ec-88ce-0fffc7341ee3', '26', null, '2027-01-01 08:56:52.446562', null, 'CREATED', 'I P01a2d077-59de-784d-88cf-b0a93276b07a', 'anonymous', null, '2027-01-01 08:56:52.447899');
insert into journal values ('01a2d077-59de-76ec-88ce-0fffc7341ee3', '27', null, '2027-01-01 08:56:52.475669', '01a2d077-59c8-74f5-a661-1f2c5458d178', 'MOVED', 'P01a2d077-59de-784d-88cf-b0a93276b07a>01a2d077-59c8-74f5-a661-1f2c5458d178', 'anonymous', null, '2027-01-01 08:56:52.543622');
insert into journal values ('01a2d077-59c8-74f5-a661-1f2c5458d178', '28', null, '2027-01-01 08:56:52.627100', null, 'SUPPRESSED', '', 'anonymous', null, '2027-01-01 08:56:53.225507');
insert into journal values ('01a2d077-59c8-74f5-a661-1f2c5458d178', '29', null, '2027-01-01 08:56:52.627100', null, 'ERASED', 'I E01a2d077-59c8-76dc-a662-6aeb3805a83a E01a2d077-59de-784d-88cf-b0a93276b07a', 'anonymous', null, '2027-01-01 08:56:53.225507');
insert into journal values ('01a2d077-59de-76ec-88ce-0fffc7341ee3', '31', null, '2027-01-01 08:56:53.244725', null, 'ERASED', 'I', 'anonymous', null, '2027-01-01 08:56:53.406049');
insert into journal values ('01a2d077-59c8-74f5-a661-1f2c5458d178', '32', null, '2027-01-01 08:56:53.414047', null, 'UNSUPPRESSED', '', 'anonymous', null, '2027-01-01 08:56:53.442678');
CREATE TABLE `kit_format` (
  `version` int(11) NOT NULL,
  `oldest_format` int(11) DEFAULT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into kit_format values ('1', '1');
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
insert into operator_action values ('01a2d077-59c0-7b0f-99ed-6210d0d53c22', '12e7139b-70bc-1659-bf8a-80d4e94a9279', '01900000-0000-7000-8000-00000000000d', 'DISCARD', '2027-01-01 08:56:52.417314', 'steward', 'sample');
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
  KEY `review_other` (`other_id`),
  KEY `review_closed` (`closed_at`,`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into review values ('01a2d077-55ac-7bcc-a620-f9dcb6394ec2', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000f', 'DISMISSED', '2027-01-01 08:56:51.147960', '2027-01-01 08:56:51.492546', null, 'steward', 'sample');
insert into review values ('01a2d077-585c-715f-983a-df4e7d81e41d', 'customer', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000d', 'OPEN', '2027-01-01 08:56:51.917279', null, null, null, null);
insert into review values ('01a2d077-5941-74f2-825f-65600d333d9f', 'customer', '01900000-0000-7000-8000-00000000000d', '01a2d077-44fe-7b32-b4c9-311c06d70a2a', 'OPEN', '2027-01-01 08:56:52.178457', null, null, null, null);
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
insert into review_ground values ('01a2d077-55c7-76e2-bb9c-dda76f520304', '01a2d077-55ac-7bcc-a620-f9dcb6394ec2', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000f', null, '2027-01-01 08:56:51.147960', 'steward', 'same street');
insert into review_ground values ('01a2d077-5886-70cf-993e-36bbcd215e1c', '01a2d077-585c-715f-983a-df4e7d81e41d', '01900000-0000-7000-8000-00000000000f', null, '01a2d077-47af-7ea4-9239-66c395cb5359', '2027-01-01 08:56:51.917279', 'steward', 'on an old receipt');
insert into review_ground values ('01a2d077-5959-72da-9dc5-7fa9cb26f212', '01a2d077-5941-74f2-825f-65600d333d9f', '01900000-0000-7000-8000-00000000000d', '01a2d077-44fe-7b32-b4c9-311c06d70a2a', null, '2027-01-01 08:56:52.178457', 'steward', 'both paid at till 7');
CREATE TABLE `review_open` (
  `review_id` char(36) NOT NULL,
  `low_id` char(36) NOT NULL,
  `high_id` char(36) NOT NULL,
  PRIMARY KEY (`review_id`),
  UNIQUE KEY `review_one_a_pair` (`low_id`,`high_id`),
  KEY `review_open_high` (`high_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into review_open values ('01a2d077-585c-715f-983a-df4e7d81e41d', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000f');
insert into review_open values ('01a2d077-5941-74f2-825f-65600d333d9f', '01900000-0000-7000-8000-00000000000d', '01a2d077-44fe-7b32-b4c9-311c06d70a2a');
CREATE TABLE `rule_set` (
  `id` int(11) NOT NULL CHECK (`id` = 1),
  `revision` char(36) NOT NULL,
  `properties` longtext NOT NULL,
  `extension` varchar(200) DEFAULT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into rule_set values ('1', 'f2e7b677-c478-4069-b237-41c5c4644fce', 'customer.cap=50
customer.mail.matching=ignore-case
customer.mail.multi-valued=true
customer.sap.matching=ignore-leading-zeros
customer.sap.pattern=\\\\d+
customer.stewards=steward
customer.tax.placeholders=-
customer.tax.refuse-merge-clash=true
customer.tax.writers=tax-office
', 'dev.canonid:identity-kit');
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
insert into saga values ('01a2d077-50eb-7494-bd24-d19fdf8b49fa', '38e9af9d-e77a-d6c9-c869-0be9d6432a5d', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', '1', 'COMPLETED', '1', null, null, '0', null, '2027-01-01 08:56:50.155680', '2027-01-01 08:56:50.392072');
insert into saga values ('01a2d077-51f6-7a77-bd00-578499b4634c', '988e00e7-53ba-6b01-411f-c0612b5e89cb', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', '1', 'RUNNING', '1', null, 'cb90ddb7-b989-ea9f-1c0e-d5e5df013da6', '1', x'74776f206974656d73', '2027-01-01 08:56:50.432980', '2027-01-01 08:56:50.796393');
CREATE TABLE `store_format` (
  `version` int(11) NOT NULL,
  `oldest_format` int(11) INVISIBLE DEFAULT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into store_format values ('8');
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
insert into suppressed_entity values ('01a2d077-59c8-74f5-a661-1f2c5458d178');
CREATE TABLE `suppressed_system` (
  `entity_type` varchar(100) NOT NULL,
  `system_name` varchar(100) NOT NULL,
  PRIMARY KEY (`entity_type`,`system_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into suppressed_system values ('subscriber', 'newsletter');
insert into suppressed_system values ('subscriber', 'till');
CREATE TABLE `suppression` (
  `digest` char(36) NOT NULL,
  `entity_type` varchar(100) NOT NULL,
  `system_name` varchar(100) NOT NULL,
  `entity_id` char(36) NOT NULL,
  PRIMARY KEY (`digest`),
  KEY `suppression_system` (`entity_type`,`system_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into suppression values ('3a67d600-8c09-de9f-abe7-90d188e3cff8', 'subscriber', 'newsletter', '01a2d077-59c8-74f5-a661-1f2c5458d178');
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
  `digest` char(36) DEFAULT NULL,
  `agreed_digest` char(36) DEFAULT NULL,
  `settled_version` bigint(20) NOT NULL DEFAULT -9223372036854775807,
  `due_at` datetime(6) DEFAULT NULL,
  `muted` tinyint(1) NOT NULL DEFAULT 0,
  PRIMARY KEY (`alias_id`),
  KEY `sync_version_due` (`due_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into sync_version values ('01a2d077-426f-76fb-a4ee-87878faa3d71', '5', '43152cc9-7f45-7f27-c065-d352c054743e', '43152cc9-7f45-7f27-c065-d352c054743e', '5', null, '0');
CREATE TABLE `sync_write` (
  `turn` bigint(20) NOT NULL,
  `entity_id` char(36) NOT NULL,
  `system_name` varchar(100) NOT NULL,
  `digest` char(36) NOT NULL,
  `echo` varchar(10) NOT NULL,
  `expires_at` datetime(6) NOT NULL,
  `version` bigint(20) DEFAULT NULL,
  PRIMARY KEY (`turn`),
  KEY `sync_write_entity` (`entity_id`,`system_name`,`expires_at`),
  KEY `sync_write_expiry` (`expires_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into sync_write values ('1841964862587282437', '01900000-0000-7000-8000-00000000000a', 'crm', 'deae0906-0dcc-8c1b-089b-d48a9c05efeb', 'EXPECTED', '2036-12-29 08:56:51.112351', null);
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
  `earlier_attempts` int(11) NOT NULL DEFAULT 0,
  `unanswered_at` datetime(6) DEFAULT NULL,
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
  KEY `work_wait_entity` (`wait_entity`),
  KEY `work_sent` (`entity_id`,`in_doubt`,`state`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_nopad_bin ROW_FORMAT=DYNAMIC;
insert into work values ('05f1a902-6adc-70d3-e6af-c43c1d363be5', 'call:billing.create', 'refused', '01900000-0000-7000-8000-000000000010', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:49.441936', null, null, '2027-01-01 08:56:49.614166', '2027-01-01 08:56:49.609723', null, null, null, null, null, 'no credit', x'00000007726566757365640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', x'000000075245465553454400000004747275650000000566616c73650000000131000000280000000752454655534544ffffffffffffffff000000096e6f20637265646974ffffffff00000000', '0', '2027-01-01 08:56:49.597436');
insert into work values ('0689574c-95a1-18dd-4a24-5f3c54b4cd37', 'call:billing.create', 'accepted', '01900000-0000-7000-8000-000000000010', 'WAITING', '2', '1', '1', '0', null, null, '67662f5b-58a9-dd59-bed9-dea4a50fe5bb', '2027-01-01 08:56:49.427995', '2036-12-29 08:56:49.427995', '2036-12-29 08:56:49.427995', null, null, null, null, null, null, null, null, x'0000000861636365707465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000000000085054383736303048ffffffffffffffff', x'0000000750454e44494e4700000004747275650000000566616c7365000000013100000025000000084143434550544544ffffffff000000057265662d31ffffffffffffffff00000000', '0', '2027-01-01 08:56:49.546941');
insert into work values ('12e7139b-70bc-1659-bf8a-80d4e94a9279', 'call:mail.send', 'unwanted', '01900000-0000-7000-8000-00000000000d', 'DISCARDED', '1', '0', '0', '0', null, null, null, '2027-01-01 08:56:52.356983', null, null, null, '2027-01-01 08:56:52.376202', null, null, null, null, null, null, x'00000008756e77616e7465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030306400000000ffffffffffffffffffffffff', null, '0', null);
insert into work values ('367e6cff-c0b7-84c3-a225-6cc6804c05e9', 'outbox:events', null, '01900000-0000-7000-8000-000000000010', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:48.613925', null, null, null, '2027-01-01 08:56:48.656783', null, null, null, null, null, null, null, null, '0', null);
insert into work values ('4b746f16-c248-50cc-3eee-addd45af37bf', 'call:saga/checkout/charge', '01a2d077-50eb-7494-bd24-d19fdf8b49fa/charge', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:50.287441', null, null, null, '2027-01-01 08:56:50.363145', null, null, null, null, null, null, x'0000002b30316132643037372d353065622d373439342d626432342d6431396664663862343966612f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', '0', '2027-01-01 08:56:50.356367');
insert into work values ('65252ccf-eb14-2885-da4a-240993d93822', 'call:saga/checkout/reserve', '01a2d077-50eb-7494-bd24-d19fdf8b49fa/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:50.175440', null, null, null, '2027-01-01 08:56:50.258661', null, null, null, null, null, null, x'0000002c30316132643037372d353065622d373439342d626432342d6431396664663862343966612f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', '0', '2027-01-01 08:56:50.247274');
insert into work values ('6a8e4998-dff7-80d9-ccd1-c68d3cff079e', 'inbox:billing', null, '01900000-0000-7000-8000-000000000010', 'DONE', '0', '0', '0', '0', null, null, null, '2027-01-01 08:56:49.104522', null, null, null, '2027-01-01 08:56:49.104522', null, null, null, null, null, null, null, null, '0', null);
insert into work values ('8237f31d-cf8c-98b4-bdf2-a3f7ff15e273', 'outbox:events', 'held', '01900000-0000-7000-8000-000000000010', 'HELD', '1', '0', '0', '0', '1841964860326923269', 'd1557bdb-ed48-7b7b-2783-c927b0811060', null, '2027-01-01 08:56:48.913011', null, null, null, null, null, null, null, null, null, null, x'0000000d6f726465722e6368616e6765640000000468656c640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000133ffffffff', null, '0', null);
insert into work values ('87cf1166-f7ef-7a91-1f07-d36df5b7df16', 'inbox:billing', 'parked', '01900000-0000-7000-8000-000000000010', 'PARKED', '1', '0', '0', '0', null, null, null, '2027-01-01 08:56:49.381537', '2036-12-29 08:56:49.393006', '2036-12-29 08:56:49.393006', null, null, 'order', 'billing', '01900000-0000-7000-8000-000000000010', null, null, null, x'0000000d6f726465722e6368616e676564000000067061726b65640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000136ffffffff', null, '0', null);
insert into work values ('95150da6-3318-c5bc-2fbd-f0e4f3b6d11c', 'call:saga/checkout/reserve', '01a2d077-4f81-7306-aeb7-0281f4434902/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:49.817287', null, null, null, '2027-01-01 08:56:49.941519', null, null, null, null, null, null, x'0000002c30316132643037372d346638312d373330362d616562372d3032383166343433343930322f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', '0', '2027-01-01 08:56:49.932815');
insert into work values ('bfcfa3d9-a03e-e998-504b-5f276f8cf9df', 'call:saga/checkout/charge', '01a2d077-4f81-7306-aeb7-0281f4434902/charge', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:49.973248', null, null, null, '2027-01-01 08:56:50.046702', null, null, null, null, null, null, x'0000002b30316132643037372d346638312d373330362d616562372d3032383166343433343930322f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', '0', '2027-01-01 08:56:50.035758');
insert into work values ('c1946fb6-81a2-328b-58dd-18d7b298234a', 'inbox:billing', null, '01900000-0000-7000-8000-000000000010', 'DONE', '0', '0', '0', '0', null, null, null, '2027-01-01 08:56:49.219834', null, null, null, '2027-01-01 08:56:49.219834', null, null, null, null, null, null, null, null, '0', null);
insert into work values ('cb90ddb7-b989-ea9f-1c0e-d5e5df013da6', 'call:saga/checkout/charge', '01a2d077-51f6-7a77-bd00-578499b4634c/charge', '01900000-0000-7000-8000-000000000011', 'UNKNOWN', '2', '1', '1', '0', null, null, null, '2027-01-01 08:56:50.779296', null, null, '2027-01-01 08:56:50.893157', null, null, null, null, null, null, 'timed out', x'0000002b30316132643037372d353166362d376137372d626430302d3537383439396234363334632f6368617267650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', x'00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000', '0', '2027-01-01 08:56:50.851611');
insert into work values ('d1557bdb-ed48-7b7b-2783-c927b0811060', 'outbox:events', 'dead', '01900000-0000-7000-8000-000000000010', 'DEAD', '2', '1', '1', '0', '1841964860117626885', null, null, '2027-01-01 08:56:48.708620', null, null, '2027-01-01 08:56:48.832580', null, null, null, null, null, null, 'java.io.IOException: broker down', x'0000000d6f726465722e6368616e67656400000004646561640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000132ffffffff', null, '0', '2027-01-01 08:56:48.805267');
insert into work values ('e8664850-8624-a0c1-b124-146f6757fe43', 'call:billing.create', 'unknown', '01900000-0000-7000-8000-000000000010', 'UNKNOWN', '2', '1', '1', '0', null, null, null, '2027-01-01 08:56:49.453958', null, null, '2027-01-01 08:56:49.676370', null, null, null, null, null, null, 'timed out', x'00000007756e6b6e6f776e0000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', x'00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000', '0', '2027-01-01 08:56:49.652245');
insert into work values ('f03c06c1-3f2f-424f-d0f1-f0260f48bb92', 'call:saga/checkout/reserve', '01a2d077-51f6-7a77-bd00-578499b4634c/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:50.438345', null, null, null, '2027-01-01 08:56:50.753849', null, null, null, null, null, null, x'0000002c30316132643037372d353166362d376137372d626430302d3537383439396234363334632f726573657276650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', '0', '2027-01-01 08:56:50.728400');
insert into work values ('fa309129-9638-86e1-d5ec-fbd613e1b581', 'call:billing.create', 'pending', '01900000-0000-7000-8000-000000000010', 'READY', '0', '0', '0', '0', null, null, null, '2027-01-01 08:56:49.725037', '2027-01-01 08:56:49.725037', '2036-12-29 08:56:49.725037', null, null, null, null, null, null, null, null, x'0000000770656e64696e670000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000500ff275c0a000000085054383736303048ffffffffffffffff', null, '0', null);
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
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_identity` AS select `live_alias`.`canonical_id` AS `canonical_id`,`live_alias`.`entity_type` AS `entity_type`,`live_alias`.`system_name` AS `system_name`,`live_alias`.`external_id` AS `external_id`,`live_alias`.`match_key` AS `match_key` from (select `alias`.`survivor_id` AS `canonical_id`,`alias`.`entity_type` AS `entity_type`,`alias`.`system_name` AS `system_name`,`alias`.`external_id` AS `external_id`,`alias`.`match_key` AS `match_key` from `alias` where `alias`.`live` = 1) `live_alias`;
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_primary` AS select `primary_alias`.`canonical_id` AS `canonical_id`,`primary_alias`.`entity_type` AS `entity_type`,`primary_alias`.`system_name` AS `system_name`,`primary_alias`.`external_id` AS `external_id` from (select `alias`.`survivor_id` AS `canonical_id`,`alias`.`entity_type` AS `entity_type`,`alias`.`system_name` AS `system_name`,`alias`.`external_id` AS `external_id` from `alias` where `alias`.`is_primary` = 1) `primary_alias`;
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_survivor` AS select `known_entity`.`canonical_id` AS `canonical_id`,`known_entity`.`survivor_id` AS `survivor_id` from (select `entity`.`id` AS `canonical_id`,`entity`.`survivor_id` AS `survivor_id` from `entity` where `entity`.`erased` = 0) `known_entity`;
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `extension_entity` AS select `review_open`.`low_id` AS `id` from `review_open` union all select `review_open`.`high_id` AS `high_id` from `review_open`;
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `extension_system` AS select distinct `work`.`wait_type` AS `entity_type`,`work`.`wait_system` AS `system_name` from `work` where `work`.`wait_key` >= '' union select NULL AS `NULL`,NULL AS `NULL` from `work` where `work`.`failed_at` is not null and `work`.`wait_type` is not null and substr(`work`.`progress`,1,4) between X'80000000' and X'fffffffe';
CREATE ALGORITHM=UNDEFINED SQL SECURITY INVOKER VIEW `journal_input` AS select `journal`.`entity_id` AS `entity_id`,`journal`.`changed_at` AS `changed_at`,`journal`.`other_id` AS `other_id`,`journal`.`kind` AS `kind`,`journal`.`effects` AS `effects`,`journal`.`actor` AS `actor`,`journal`.`reason` AS `reason`,`journal`.`feed_position` AS `feed_position` from `journal`;
