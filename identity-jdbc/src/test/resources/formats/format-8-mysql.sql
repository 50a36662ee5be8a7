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
  UNIQUE KEY `alias_one_holder` (`system_name`,`match_key`,`entity_type`,`live` DESC),
  UNIQUE KEY `alias_one_primary` (`survivor_id`,`system_name`,`is_primary` DESC),
  CONSTRAINT `alias_flags` CHECK (((coalesce(`live`,1) = 1) and (coalesce(`is_primary`,1) = 1) and ((`live` is null) = (`ended_at` is not null)) and ((`is_primary` is null) or (`live` is not null))))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into alias values ('01a2d076-cb0d-747c-be24-883c4e327f75', 'customer', 'sap', '123', '000123', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2027-01-01 08:56:15.885340', null);
insert into alias values ('01a2d076-d200-7a44-ac6c-af42ea075081', 'customer', 'crm', 'a', 'a', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2027-01-01 08:56:17.664692', null);
insert into alias values ('01a2d076-d285-7ccb-b76e-2232a6176b85', 'customer', 'crm', 'b', 'b', '01900000-0000-7000-8000-00000000000b', '01900000-0000-7000-8000-00000000000a', null, '1', '01a2d076-d7de-7283-9c0a-4abf5874a8b5', '2027-01-01 08:56:17.797918', null);
insert into alias values ('01a2d076-d2e2-77b7-a59b-620eb626933c', 'customer', 'web', 'O''Brien; "Zoë" \\ 東京 😀', 'O''Brien; "Zoë" \\ 東京 😀', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2027-01-01 08:56:17.890517', null);
insert into alias values ('01a2d076-d8ae-7a50-aad6-6632210d31a1', 'customer', 'mail', 'old@example.org', 'Old@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', null, '1', '01a2d076-dca2-7d9c-ba6d-b39b58bb0913', '2027-01-01 08:56:19.374694', null);
insert into alias values ('01a2d076-da3c-7bb2-85a4-40f891fa7e97', 'customer', 'mail', 'new@example.org', 'New@Example.org', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '1', '1', null, '2027-01-01 08:56:19.501300', null);
insert into alias values ('01a2d076-dd75-7332-8e50-ff404da37681', 'customer', 'shop', 'split', 'split', '01a2d076-de6b-78f9-9a50-dad65b50a9a5', '01a2d076-de6b-78f9-9a50-dad65b50a9a5', '1', '1', null, '2027-01-01 08:56:20.597332', null);
insert into alias values ('01a2d076-e263-7872-ae3c-410f0b7bd681', 'customer', 'crm', 'd', 'd', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', '1', '1', null, '2027-01-01 08:56:21.859702', null);
insert into alias values ('01a2d076-eb33-7000-8b63-e1a0b72910a7', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000f', null, null, null, '2020-10-25 00:30:00.123456', '2027-01-01 08:56:24.197918');
insert into alias values ('01a2d076-ec45-7610-9cfe-e192a855b819', 'customer', 'till', '7', '7', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000d', '1', '1', null, '2027-01-01 08:56:24.389467', null);
insert into alias values ('01a2d076-ec9b-70a8-b9f8-a3db8db437f0', 'order', 'portal', '10482', '10482', '01a2d076-ec9a-7f68-8859-84171d1114fe', '01a2d076-ec9a-7f68-8859-84171d1114fe', '1', '1', null, '2027-01-01 08:56:24.475092', null);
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
insert into entity values ('01900000-0000-7000-8000-00000000000a', 'customer', '01900000-0000-7000-8000-00000000000a', null, null, null, '2027-01-01 08:56:15.885340', null, '0', '13', '6', '3');
insert into entity values ('01900000-0000-7000-8000-00000000000b', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000a', '01a2d076-d7de-7283-9c0a-4abf5874a8b5', '2027-01-01 08:56:18.932916', '2027-01-01 08:56:17.797918', null, '0', '3', '0', '0');
insert into entity values ('01900000-0000-7000-8000-00000000000c', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000b', '01a2d076-d56f-7ffd-a090-b23409c539d4', '2027-01-01 08:56:18.097043', '2027-01-01 08:56:17.890517', null, '0', '2', '0', '0');
insert into entity values ('01900000-0000-7000-8000-00000000000d', 'customer', '01900000-0000-7000-8000-00000000000d', null, null, null, '2027-01-01 08:56:21.859702', null, '0', '7', '2', '1');
insert into entity values ('01900000-0000-7000-8000-00000000000e', 'customer', '01900000-0000-7000-8000-00000000000e', null, null, null, '2027-01-01 08:56:24.496484', null, '1', '2', '0', '1');
insert into entity values ('01900000-0000-7000-8000-00000000000f', 'customer', '01900000-0000-7000-8000-00000000000f', null, null, null, '2020-10-25 00:30:00.123456', null, '0', '2', '0', '1');
insert into entity values ('01a2d076-de6b-78f9-9a50-dad65b50a9a5', 'customer', '01a2d076-de6b-78f9-9a50-dad65b50a9a5', null, null, null, '2027-01-01 08:56:20.750004', '01900000-0000-7000-8000-00000000000a', '0', '1', '1', '1');
insert into entity values ('01a2d076-ec9a-7f68-8859-84171d1114fe', 'order', '01a2d076-ec9a-7f68-8859-84171d1114fe', null, null, null, '2027-01-01 08:56:24.475092', null, '0', '1', '1', '1');
insert into entity values ('01a2d077-257e-77ea-bb5f-9db3cc2e090f', 'subscriber', '01a2d077-257e-77ea-bb5f-9db3cc2e090f', null, null, null, '2027-01-01 08:56:39.038616', null, '1', '5', '0', '1');
insert into entity values ('01a2d077-2592-745b-af14-55f803984929', 'subscriber', '01a2d077-2592-745b-af14-55f803984929', null, null, null, '2027-01-01 08:56:39.058351', null, '1', '3', '0', '1');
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
  `stored_at` datetime(6) DEFAULT (utc_timestamp(6)),
  PRIMARY KEY (`seq`),
  KEY `journal_entity` (`entity_id`),
  KEY `journal_feed` (`feed_position`,`seq`),
  KEY `journal_other` (`other_id`),
  KEY `journal_reasons` (`reason`(1))
) ENGINE=InnoDB AUTO_INCREMENT=33 DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into journal values ('01900000-0000-7000-8000-00000000000a', '1', '1', '2027-01-01 08:56:15.885340', null, 'CREATED', 'I P01a2d076-cb0d-747c-be24-883c4e327f75', 'steward', 'sample', '2027-01-01 08:56:16.151687');
insert into journal values ('00000000-0000-0000-0000-000000000000', '2', '2', '2027-01-01 08:56:16.233785', null, 'RULES_CHANGED', '', 'steward', 'sample', '2027-01-01 08:56:17.109128');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '3', '3', '2027-01-01 08:56:17.664692', null, 'ALIASED', 'P01a2d076-d200-7a44-ac6c-af42ea075081', 'steward', 'sample', '2027-01-01 08:56:17.778266');
insert into journal values ('01900000-0000-7000-8000-00000000000b', '4', '4', '2027-01-01 08:56:17.797918', null, 'CREATED', 'I P01a2d076-d285-7ccb-b76e-2232a6176b85', 'steward', 'sample', '2027-01-01 08:56:17.874379');
insert into journal values ('01900000-0000-7000-8000-00000000000c', '5', '5', '2027-01-01 08:56:17.890517', null, 'CREATED', 'I P01a2d076-d2e2-77b7-a59b-620eb626933c', 'steward', 'sample', '2027-01-01 08:56:18.014138');
insert into journal values ('01900000-0000-7000-8000-00000000000b', '6', '6', '2027-01-01 08:56:18.097043', '01900000-0000-7000-8000-00000000000c', 'MERGED', 'I01900000-0000-7000-8000-00000000000c P01a2d076-d2e2-77b7-a59b-620eb626933c', 'steward', 'sample', '2027-01-01 08:56:18.721716');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '7', '7', '2027-01-01 08:56:18.932916', '01900000-0000-7000-8000-00000000000b', 'MERGED', 'I01900000-0000-7000-8000-00000000000c I01900000-0000-7000-8000-00000000000b S01a2d076-d285-7ccb-b76e-2232a6176b85 P01a2d076-d2e2-77b7-a59b-620eb626933c', 'steward', 'sample', '2027-01-01 08:56:19.319167');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '8', '8', '2027-01-01 08:56:19.374694', null, 'ALIASED', 'P01a2d076-d8ae-7a50-aad6-6632210d31a1', 'steward', 'sample', '2027-01-01 08:56:19.420397');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '9', '9', '2027-01-01 08:56:19.501300', null, 'ALIASED', 'S01a2d076-da3c-7bb2-85a4-40f891fa7e97', 'steward', 'sample', '2027-01-01 08:56:19.923180');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '10', '10', '2027-01-01 08:56:20.064279', null, 'MADE_PRIMARY', 'S01a2d076-d8ae-7a50-aad6-6632210d31a1 P01a2d076-da3c-7bb2-85a4-40f891fa7e97', 'steward', 'sample', '2027-01-01 08:56:20.567776');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '11', '11', '2027-01-01 08:56:20.597332', null, 'ALIASED', 'P01a2d076-dd75-7332-8e50-ff404da37681', 'steward', 'sample', '2027-01-01 08:56:20.695816');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '12', '12', '2027-01-01 08:56:20.750004', '01a2d076-de6b-78f9-9a50-dad65b50a9a5', 'SPLIT', 'I01a2d076-de6b-78f9-9a50-dad65b50a9a5>01a2d076-de6b-78f9-9a50-dad65b50a9a5 P01a2d076-dd75-7332-8e50-ff404da37681>01a2d076-de6b-78f9-9a50-dad65b50a9a5', 'steward', 'sample', '2027-01-01 08:56:21.210583');
insert into journal values ('01900000-0000-7000-8000-00000000000d', '13', null, '2027-01-01 08:56:21.859702', null, 'CREATED', 'I P01a2d076-e263-7872-ae3c-410f0b7bd681', 'steward', 'sample', '2027-01-01 08:56:21.925896');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '14', null, '2027-01-01 08:56:21.980136', '01900000-0000-7000-8000-00000000000d', 'MERGED', 'I01900000-0000-7000-8000-00000000000d S01a2d076-e263-7872-ae3c-410f0b7bd681', 'steward', 'sample', '2027-01-01 08:56:22.281120');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '15', null, '2027-01-01 08:56:22.455920', '01900000-0000-7000-8000-00000000000d', 'UNMERGED', 'I01900000-0000-7000-8000-00000000000d>01900000-0000-7000-8000-00000000000d P01a2d076-e263-7872-ae3c-410f0b7bd681>01900000-0000-7000-8000-00000000000d', 'steward', 'sample', '2027-01-01 08:56:22.996713');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '16', null, '2027-01-01 08:56:23.093702', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample', '2027-01-01 08:56:23.308018');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '17', null, '2027-01-01 08:56:23.387724', '01900000-0000-7000-8000-00000000000d', 'MERGE_ALLOWED', '', 'steward', 'sample', '2027-01-01 08:56:23.631302');
insert into journal values ('01900000-0000-7000-8000-00000000000a', '18', null, '2027-01-01 08:56:23.669616', '01900000-0000-7000-8000-00000000000d', 'KEPT_APART', '', 'steward', 'sample', '2027-01-01 08:56:23.813053');
insert into journal values ('01900000-0000-7000-8000-00000000000f', '19', null, '2027-01-01 08:56:23.957338', null, 'CREATED', 'I P01a2d076-eb33-7000-8b63-e1a0b72910a7', 'steward', 'sample', '2027-01-01 08:56:24.145250');
insert into journal values ('01900000-0000-7000-8000-00000000000f', '20', null, '2027-01-01 08:56:24.197918', null, 'RETIRED', 'R01a2d076-eb33-7000-8b63-e1a0b72910a7', 'steward', 'sample', '2027-01-01 08:56:24.339131');
insert into journal values ('01900000-0000-7000-8000-00000000000d', '21', null, '2027-01-01 08:56:24.389467', null, 'ALIASED', 'P01a2d076-ec45-7610-9cfe-e192a855b819', 'steward', 'sample', '2027-01-01 08:56:24.426456');
insert into journal values ('01a2d076-ec9a-7f68-8859-84171d1114fe', '22', null, '2027-01-01 08:56:24.475092', null, 'CREATED', 'I P01a2d076-ec9b-70a8-b9f8-a3db8db437f0', 'steward', 'sample', '2027-01-01 08:56:24.488657');
insert into journal values ('01900000-0000-7000-8000-00000000000e', '23', null, '2027-01-01 08:56:24.496484', null, 'CREATED', 'I P01a2d076-ecb0-76d7-b185-361196660256', 'steward', null, '2027-01-01 08:56:24.535011');
insert into journal values ('01900000-0000-7000-8000-00000000000e', '24', null, '2027-01-01 08:56:24.556071', null, 'ERASED', 'I E01a2d076-ecb0-76d7-b185-361196660256', 'steward', 'sample', '2027-01-01 08:56:26.533079');
insert into journal values ('01a2d077-257e-77ea-bb5f-9db3cc2e090f', '25', null, '2027-01-01 08:56:39.038616', null, 'CREATED', 'I P01a2d077-257e-7947-bb60-b28a5a84411c', 'anonymous', null, '2027-01-01 08:56:39.045599');
insert into journal values ('01a2d077-2592-745b-af14-55f803984929', '26', null, '2027-01-01 08:56:39.058351', null, 'CREATED', 'I P01a2d077-2592-74fa-af15-04a46709ba9c', 'anonymous', null, '2027-01-01 08:56:39.091244');
insert into journal values ('01a2d077-2592-745b-af14-55f803984929', '27', null, '2027-01-01 08:56:39.094785', '01a2d077-257e-77ea-bb5f-9db3cc2e090f', 'MOVED', 'P01a2d077-2592-74fa-af15-04a46709ba9c>01a2d077-257e-77ea-bb5f-9db3cc2e090f', 'anonymous', null, '2027-01-01 08:56:39.238217');
insert into journal values ('01a2d077-257e-77ea-bb5f-9db3cc2e090f', '28', null, '2027-01-01 08:56:39.289510', null, 'SUPPRESSED', '', 'anonymous', null, '2027-01-01 08:56:40.226828');
insert into journal values ('01a2d077-257e-77ea-bb5f-9db3cc2e090f', '29', null, '2027-01-01 08:56:39.289510', null, 'ERASED', 'I E01a2d077-257e-7947-bb60-b28a5a84411c E01a2d077-2592-74fa-af15-04a46709ba9c', 'anonymous', null, '2027-01-01 08:56:40.226828');
insert into journal values ('01a2d077-2592-745b-af14-55f803984929', '31', null, '2027-01-01 08:56:40.253246', null, 'ERASED', 'I', 'anonymous', null, '2027-01-01 08:56:40.657934');
insert into journal values ('01a2d077-257e-77ea-bb5f-9db3cc2e090f', '32', null, '2027-01-01 08:56:40.678457', null, 'UNSUPPRESSED', '', 'anonymous', null, '2027-01-01 08:56:40.777984');
CREATE TABLE `kit_format` (
  `version` int NOT NULL,
  `oldest_format` int DEFAULT NULL,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into kit_format values ('1', '1');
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
insert into operator_action values ('01a2d077-2564-7ff1-ae8e-0078f11870ea', '12e7139b-70bc-1659-bf8a-80d4e94a9279', '01900000-0000-7000-8000-00000000000d', 'DISCARD', '2027-01-01 08:56:39.019521', 'steward', 'sample');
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
  KEY `review_other` (`other_id`),
  KEY `review_closed` (`closed_at`,`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into review values ('01a2d077-2142-7236-a118-972c6ac51d4e', 'customer', '01900000-0000-7000-8000-00000000000a', '01900000-0000-7000-8000-00000000000f', 'DISMISSED', '2027-01-01 08:56:37.580499', '2027-01-01 08:56:38.040832', null, 'steward', 'sample');
insert into review values ('01a2d077-23c0-7a03-98aa-fca09e935bf2', 'customer', '01900000-0000-7000-8000-00000000000f', '01900000-0000-7000-8000-00000000000d', 'OPEN', '2027-01-01 08:56:38.457313', null, null, null, null);
insert into review values ('01a2d077-24b8-719c-ba97-f4c89b7c5a8f', 'customer', '01900000-0000-7000-8000-00000000000d', '01a2d076-de6b-78f9-9a50-dad65b50a9a5', 'OPEN', '2027-01-01 08:56:38.682632', null, null, null, null);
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
insert into review_ground values ('01a2d077-2143-7bef-bf29-4f13b6f60311', '01a2d077-2142-7236-a118-972c6ac51d4e', '01900000-0000-7000-8000-00000000000c', '01900000-0000-7000-8000-00000000000f', null, '2027-01-01 08:56:37.580499', 'steward', 'same street');
insert into review_ground values ('01a2d077-23d8-7036-9603-b37fec72b4a0', '01a2d077-23c0-7a03-98aa-fca09e935bf2', '01900000-0000-7000-8000-00000000000f', null, '01a2d076-ec45-7610-9cfe-e192a855b819', '2027-01-01 08:56:38.457313', 'steward', 'on an old receipt');
insert into review_ground values ('01a2d077-24c5-783d-854c-8fbfa6bd1625', '01a2d077-24b8-719c-ba97-f4c89b7c5a8f', '01900000-0000-7000-8000-00000000000d', '01a2d076-de6b-78f9-9a50-dad65b50a9a5', null, '2027-01-01 08:56:38.682632', 'steward', 'both paid at till 7');
CREATE TABLE `review_open` (
  `review_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `low_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `high_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`review_id`),
  UNIQUE KEY `review_one_a_pair` (`low_id`,`high_id`),
  KEY `review_open_high` (`high_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into review_open values ('01a2d077-23c0-7a03-98aa-fca09e935bf2', '01900000-0000-7000-8000-00000000000d', '01900000-0000-7000-8000-00000000000f');
insert into review_open values ('01a2d077-24b8-719c-ba97-f4c89b7c5a8f', '01900000-0000-7000-8000-00000000000d', '01a2d076-de6b-78f9-9a50-dad65b50a9a5');
CREATE TABLE `rule_set` (
  `id` int NOT NULL,
  `revision` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `properties` longtext COLLATE utf8mb4_0900_bin NOT NULL,
  `extension` varchar(200) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  PRIMARY KEY (`id`),
  CONSTRAINT `rule_set_chk_1` CHECK ((`id` = 1))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into rule_set values ('1', '803b2bd0-4f0c-499c-a5b5-b38be883dd91', 'customer.cap=50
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
insert into saga values ('01a2d077-1524-7f94-b431-a3f965612ed3', '38e9af9d-e77a-d6c9-c869-0be9d6432a5d', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', '1', 'COMPLETED', '1', null, null, '0', null, '2027-01-01 08:56:34.860731', '2027-01-01 08:56:36.029241');
insert into saga values ('01a2d077-1a42-748e-8ebf-a0119e490dba', '988e00e7-53ba-6b01-411f-c0612b5e89cb', 'checkout', '01900000-0000-7000-8000-000000000011', 'reserve charge', '1', 'RUNNING', '1', null, '7969feca-410e-b8ed-29a4-821091c0ef94', '1', x'74776f206974656d73', '2027-01-01 08:56:36.165077', '2027-01-01 08:56:36.787271');
CREATE TABLE `store_format` (
  `version` int NOT NULL,
  `oldest_format` int DEFAULT NULL /*!80023 INVISIBLE */,
  PRIMARY KEY (`version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into store_format values ('8');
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
insert into suppressed_entity values ('01a2d077-257e-77ea-bb5f-9db3cc2e090f');
CREATE TABLE `suppressed_system` (
  `entity_type` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `system_name` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`entity_type`,`system_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into suppressed_system values ('subscriber', 'newsletter');
insert into suppressed_system values ('subscriber', 'till');
CREATE TABLE `suppression` (
  `digest` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `entity_type` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `system_name` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `entity_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  PRIMARY KEY (`digest`),
  KEY `suppression_system` (`entity_type`,`system_name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into suppression values ('3a67d600-8c09-de9f-abe7-90d188e3cff8', 'subscriber', 'newsletter', '01a2d077-257e-77ea-bb5f-9db3cc2e090f');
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
  `digest` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `agreed_digest` char(36) COLLATE utf8mb4_0900_bin DEFAULT NULL,
  `settled_version` bigint NOT NULL DEFAULT '-9223372036854775807',
  `due_at` datetime(6) DEFAULT NULL,
  `muted` tinyint(1) NOT NULL DEFAULT '0',
  PRIMARY KEY (`alias_id`),
  KEY `sync_version_due` (`due_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into sync_version values ('01a2d076-d200-7a44-ac6c-af42ea075081', '5', '43152cc9-7f45-7f27-c065-d352c054743e', '43152cc9-7f45-7f27-c065-d352c054743e', '5', null, '0');
CREATE TABLE `sync_write` (
  `turn` bigint NOT NULL,
  `entity_id` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `system_name` varchar(100) COLLATE utf8mb4_0900_bin NOT NULL,
  `digest` char(36) COLLATE utf8mb4_0900_bin NOT NULL,
  `echo` varchar(10) COLLATE utf8mb4_0900_bin NOT NULL,
  `expires_at` datetime(6) NOT NULL,
  `version` bigint DEFAULT NULL,
  PRIMARY KEY (`turn`),
  KEY `sync_write_entity` (`entity_id`,`system_name`,`expires_at`),
  KEY `sync_write_expiry` (`expires_at`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into sync_write values ('1841964848701575178', '01900000-0000-7000-8000-00000000000a', 'crm', 'deae0906-0dcc-8c1b-089b-d48a9c05efeb', 'EXPECTED', '2036-12-29 08:56:37.545647', null);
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
  `earlier_attempts` int NOT NULL DEFAULT '0',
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
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_0900_bin ROW_FORMAT=DYNAMIC;
insert into work values ('050c9739-a8e8-9bdb-4dda-a6a96ae2da5e', 'call:saga/checkout/charge', '01a2d077-0f82-76c6-aa3a-f35d271588c1/charge', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:34.023599', null, null, null, '2027-01-01 08:56:34.285589', null, null, null, null, null, null, x'0000002b30316132643037372d306638322d373663362d616133612d6633356432373135383863312f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', '0', '2027-01-01 08:56:34.252813');
insert into work values ('05f1a902-6adc-70d3-e6af-c43c1d363be5', 'call:billing.create', 'refused', '01900000-0000-7000-8000-000000000010', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:32.447769', null, null, '2027-01-01 08:56:33.027131', '2027-01-01 08:56:33.022219', null, null, null, null, null, 'no credit', x'00000007726566757365640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', x'000000075245465553454400000004747275650000000566616c73650000000131000000280000000752454655534544ffffffffffffffff000000096e6f20637265646974ffffffff00000000', '0', '2027-01-01 08:56:32.968167');
insert into work values ('0689574c-95a1-18dd-4a24-5f3c54b4cd37', 'call:billing.create', 'accepted', '01900000-0000-7000-8000-000000000010', 'WAITING', '2', '1', '1', '0', null, null, '67662f5b-58a9-dd59-bed9-dea4a50fe5bb', '2027-01-01 08:56:32.433686', '2036-12-29 08:56:32.433686', '2036-12-29 08:56:32.433686', null, null, null, null, null, null, null, null, x'0000000861636365707465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000000000085054383736303048ffffffffffffffff', x'0000000750454e44494e4700000004747275650000000566616c7365000000013100000025000000084143434550544544ffffffff000000057265662d31ffffffffffffffff00000000', '0', '2027-01-01 08:56:32.743493');
insert into work values ('12e7139b-70bc-1659-bf8a-80d4e94a9279', 'call:mail.send', 'unwanted', '01900000-0000-7000-8000-00000000000d', 'DISCARDED', '1', '0', '0', '0', null, null, null, '2027-01-01 08:56:38.901102', null, null, null, '2027-01-01 08:56:38.954913', null, null, null, null, null, null, x'00000008756e77616e7465640000002430313930303030302d303030302d373030302d383030302d30303030303030303030306400000000ffffffffffffffffffffffff', null, '0', null);
insert into work values ('27e1bb20-7055-135f-0f01-85ba13e1f7de', 'call:saga/checkout/reserve', '01a2d077-0f82-76c6-aa3a-f35d271588c1/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:33.505173', null, null, null, '2027-01-01 08:56:33.909652', null, null, null, null, null, null, x'0000002c30316132643037372d306638322d373663362d616133612d6633356432373135383863312f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086e6f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', '0', '2027-01-01 08:56:33.883720');
insert into work values ('367e6cff-c0b7-84c3-a225-6cc6804c05e9', 'outbox:events', null, '01900000-0000-7000-8000-000000000010', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:29.407306', null, null, null, '2027-01-01 08:56:29.740272', null, null, null, null, null, null, null, null, '0', null);
insert into work values ('55612ea5-b3ce-8270-f847-99a6b3bcd7d8', 'call:saga/checkout/reserve', '01a2d077-1a42-748e-8ebf-a0119e490dba/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:36.212371', null, null, null, '2027-01-01 08:56:36.634829', null, null, null, null, null, null, x'0000002c30316132643037372d316134322d373438652d386562662d6130313139653439306462612f726573657276650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', '0', '2027-01-01 08:56:36.613582');
insert into work values ('6a8e4998-dff7-80d9-ccd1-c68d3cff079e', 'inbox:billing', null, '01900000-0000-7000-8000-000000000010', 'DONE', '0', '0', '0', '0', null, null, null, '2027-01-01 08:56:30.863634', null, null, null, '2027-01-01 08:56:30.863634', null, null, null, null, null, null, null, null, '0', null);
insert into work values ('7969feca-410e-b8ed-29a4-821091c0ef94', 'call:saga/checkout/charge', '01a2d077-1a42-748e-8ebf-a0119e490dba/charge', '01900000-0000-7000-8000-000000000011', 'UNKNOWN', '2', '1', '1', '0', null, null, null, '2027-01-01 08:56:36.738401', null, null, '2027-01-01 08:56:36.942849', null, null, null, null, null, null, 'timed out', x'0000002b30316132643037372d316134322d373438652d386562662d6130313139653439306462612f6368617267650000002430313930303030302d303030302d373030302d383030302d3030303030303030303031310000000974776f206974656d73ffffffffffffffffffffffff', x'00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000', '0', '2027-01-01 08:56:36.910537');
insert into work values ('8237f31d-cf8c-98b4-bdf2-a3f7ff15e273', 'outbox:events', 'held', '01900000-0000-7000-8000-000000000010', 'HELD', '1', '0', '0', '0', '1841964841272437770', 'd1557bdb-ed48-7b7b-2783-c927b0811060', null, '2027-01-01 08:56:30.305115', null, null, null, null, null, null, null, null, null, null, x'0000000d6f726465722e6368616e6765640000000468656c640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000133ffffffff', null, '0', null);
insert into work values ('87cf1166-f7ef-7a91-1f07-d36df5b7df16', 'inbox:billing', 'parked', '01900000-0000-7000-8000-000000000010', 'PARKED', '1', '0', '0', '0', null, null, null, '2027-01-01 08:56:32.157337', '2036-12-29 08:56:32.228087', '2036-12-29 08:56:32.228087', null, null, 'order', 'billing', '01900000-0000-7000-8000-000000000010', null, null, null, x'0000000d6f726465722e6368616e676564000000067061726b65640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000136ffffffff', null, '0', null);
insert into work values ('c1946fb6-81a2-328b-58dd-18d7b298234a', 'inbox:billing', null, '01900000-0000-7000-8000-000000000010', 'DONE', '0', '0', '0', '0', null, null, null, '2027-01-01 08:56:31.137663', null, null, null, '2027-01-01 08:56:31.137663', null, null, null, null, null, null, null, null, '0', null);
insert into work values ('d1557bdb-ed48-7b7b-2783-c927b0811060', 'outbox:events', 'dead', '01900000-0000-7000-8000-000000000010', 'DEAD', '2', '1', '1', '0', '1841964840754641930', null, null, '2027-01-01 08:56:29.799455', null, null, '2027-01-01 08:56:29.948576', null, null, null, null, null, null, 'java.io.IOException: broker down', x'0000000d6f726465722e6368616e67656400000004646561640000000a636865636b6f75742d3100000014323032362d30312d30325430333a30343a30355a0000000500ff275c0a00000007636c69636b2d310000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000132ffffffff', null, '0', '2027-01-01 08:56:29.856854');
insert into work values ('dd6614b0-9dab-a20b-d32e-62305fe3700b', 'call:saga/checkout/reserve', '01a2d077-1524-7f94-b431-a3f965612ed3/reserve', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:34.987591', null, null, null, '2027-01-01 08:56:35.560680', null, null, null, null, null, null, x'0000002c30316132643037372d313532342d376639342d623433312d6133663936353631326564332f726573657276650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', '0', '2027-01-01 08:56:35.517739');
insert into work values ('e8664850-8624-a0c1-b124-146f6757fe43', 'call:billing.create', 'unknown', '01900000-0000-7000-8000-000000000010', 'UNKNOWN', '2', '1', '1', '0', null, null, null, '2027-01-01 08:56:32.479344', null, null, '2027-01-01 08:56:33.179924', null, null, null, null, null, null, 'timed out', x'00000007756e6b6e6f776e0000002430313930303030302d303030302d373030302d383030302d30303030303030303030313000000000ffffffffffffffffffffffff', x'00000007554e4b4e4f574e00000004747275650000000566616c736500000001310000002800000007554e4b4e4f574effffffffffffffff0000000974696d6564206f7574ffffffff00000000', '0', '2027-01-01 08:56:33.161375');
insert into work values ('fa309129-9638-86e1-d5ec-fbd613e1b581', 'call:billing.create', 'pending', '01900000-0000-7000-8000-000000000010', 'READY', '0', '0', '0', '0', null, null, null, '2027-01-01 08:56:33.205614', '2027-01-01 08:56:33.205614', '2036-12-29 08:56:33.205614', null, null, null, null, null, null, null, null, x'0000000770656e64696e670000002430313930303030302d303030302d373030302d383030302d3030303030303030303031300000000500ff275c0a000000085054383736303048ffffffffffffffff', null, '0', null);
insert into work values ('fd39d2a4-4778-ed26-a731-9e80265a814e', 'call:saga/checkout/charge', '01a2d077-1524-7f94-b431-a3f965612ed3/charge', '01900000-0000-7000-8000-000000000011', 'DONE', '2', '1', '0', '0', null, null, null, '2027-01-01 08:56:35.715369', null, null, null, '2027-01-01 08:56:35.926411', null, null, null, null, null, null, x'0000002b30316132643037372d313532342d376639342d623433312d6133663936353631326564332f6368617267650000002430313930303030302d303030302d373030302d383030302d303030303030303030303131000000086f6e65206974656dffffffffffffffffffffffff', x'00000004444f4e4500000004747275650000000566616c736500000001310000001c00000004444f4e45ffffffffffffffffffffffffffffffff00000000', '0', '2027-01-01 08:56:35.916626');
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
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_identity` AS select `live_alias`.`canonical_id` AS `canonical_id`,`live_alias`.`entity_type` AS `entity_type`,`live_alias`.`system_name` AS `system_name`,`live_alias`.`external_id` AS `external_id`,`live_alias`.`match_key` AS `match_key` from (select `alias`.`survivor_id` AS `canonical_id`,`alias`.`entity_type` AS `entity_type`,`alias`.`system_name` AS `system_name`,`alias`.`external_id` AS `external_id`,`alias`.`match_key` AS `match_key` from `alias` where (`alias`.`live` = true)) `live_alias`;
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_primary` AS select `primary_alias`.`canonical_id` AS `canonical_id`,`primary_alias`.`entity_type` AS `entity_type`,`primary_alias`.`system_name` AS `system_name`,`primary_alias`.`external_id` AS `external_id` from (select `alias`.`survivor_id` AS `canonical_id`,`alias`.`entity_type` AS `entity_type`,`alias`.`system_name` AS `system_name`,`alias`.`external_id` AS `external_id` from `alias` where (`alias`.`is_primary` = true)) `primary_alias`;
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `entity_survivor` AS select `known_entity`.`canonical_id` AS `canonical_id`,`known_entity`.`survivor_id` AS `survivor_id` from (select `entity`.`id` AS `canonical_id`,`entity`.`survivor_id` AS `survivor_id` from `entity` where (0 = `entity`.`erased`)) `known_entity`;
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `extension_entity` AS select `review_open`.`low_id` AS `id` from `review_open` union all select `review_open`.`high_id` AS `high_id` from `review_open`;
CREATE ALGORITHM=UNDEFINED SQL SECURITY DEFINER VIEW `extension_system` AS select distinct `work`.`wait_type` AS `entity_type`,`work`.`wait_system` AS `system_name` from `work` where (`work`.`wait_key` >= '') union select NULL AS `NULL`,NULL AS `NULL` from `work` where ((`work`.`failed_at` is not null) and (`work`.`wait_type` is not null) and (substr(`work`.`progress`,1,4) between 0x80000000 and 0xfffffffe));
CREATE ALGORITHM=UNDEFINED SQL SECURITY INVOKER VIEW `journal_input` AS select `journal`.`entity_id` AS `entity_id`,`journal`.`changed_at` AS `changed_at`,`journal`.`other_id` AS `other_id`,`journal`.`kind` AS `kind`,`journal`.`effects` AS `effects`,`journal`.`actor` AS `actor`,`journal`.`reason` AS `reason`,`journal`.`feed_position` AS `feed_position` from `journal`;
