SHOW TABLES;
SELECT column_name, data_type FROM information_schema.columns WHERE table_name IN ('types', 'summaries') ORDER BY table_name, ordinal_position;
SELECT id,
    CAST(t_boolean AS varchar),
    CAST(t_tinyint AS varchar),
    CAST(t_smallint AS varchar),
    CAST(t_integer AS varchar),
    CAST(t_bigint AS varchar),
    CAST(t_real AS varchar),
    CAST(t_double AS varchar),
    CAST(t_decimal_18_4 AS varchar),
    CAST(t_decimal_38_10 AS varchar),
    CAST(t_number AS varchar),
    CAST(t_char_5 AS varchar),
    CAST(t_varchar_4 AS varchar),
    CAST(t_varchar AS varchar),
    t_varbinary,
    t_json,
    CAST(t_variant AS json),
    CAST(t_uuid AS varchar),
    CAST(t_ipaddress AS varchar),
    CAST(t_date AS varchar),
    CAST(t_interval_year AS varchar),
    CAST(t_interval_day AS varchar),
    CAST(t_time_3 AS varchar),
    CAST(t_time_12 AS varchar),
    CAST(t_time_9__tz AS varchar),
    CAST(t_time_12__tz AS varchar),
    CAST(t_timestamp_6 AS varchar),
    CAST(t_timestamp_12 AS varchar),
    CAST(t_timestamp_3__tz AS varchar),
    CAST(t_timestamp_12__tz AS varchar),
    t_array,
    t_map,
    t_row
FROM types ORDER BY id;
SELECT min(t_bigint), max(t_varchar), count(t_uuid), sum(t_decimal_18_4) FROM types;

SELECT count(*),
    summary_value(summary_merge(exact_count)),
    summary_value(summary_merge(exact_sum_bigint)),
    summary_value(summary_merge(exact_sum_double)),
    summary_value(summary_merge(exact_sum_decimal)),
    CAST(summary_value(summary_merge(exact_min_bigint)) AS varchar),
    CAST(summary_value(summary_merge(exact_min_double)) AS varchar),
    CAST(summary_value(summary_merge(exact_min_varchar)) AS varchar),
    CAST(summary_value(summary_merge(exact_min_date)) AS varchar),
    CAST(summary_value(summary_merge(exact_min_timestamp)) AS varchar),
    CAST(summary_value(summary_merge(exact_min_decimal)) AS varchar),
    CAST(summary_value(summary_merge(exact_max_bigint)) AS varchar),
    CAST(summary_value(summary_merge(exact_max_double)) AS varchar),
    CAST(summary_value(summary_merge(exact_max_varchar)) AS varchar),
    CAST(summary_value(summary_merge(exact_max_date)) AS varchar),
    CAST(summary_value(summary_merge(exact_max_timestamp)) AS varchar),
    CAST(summary_value(summary_merge(exact_max_decimal)) AS varchar),
    round(summary_value(summary_merge(exact_increase)), 9),
    round(summary_value(summary_merge(exact_rate)), 9),
    round(summary_value(summary_merge(exact_irate)), 9),
    summary_quantile(summary_merge(kll), 0.5),
    round(summary_quantile(summary_merge(ddsketch), 0.9), 6),
    summary_cardinality(summary_merge(hll)),
    summary_cardinality(summary_merge(theta)),
    summary_cardinality(summary_merge(kmv)),
    summary_frequency(summary_merge(cms), 3),
    summary_frequency(summary_merge(count_sketch), 3),
    summary_top_items(summary_merge(cms_heap)),
    summary_top_items(summary_merge(count_sketch_heap)),
    round(summary_l2(summary_merge(univmon)), 6),
    summary_frequency(summary_merge(hydra_cms), 1, 3),
    summary_frequency(summary_merge(hydra_count_sketch), 1, 3),
    summary_quantile(summary_merge(hydra_kll), 1, 0.5),
    CAST(array_max(summary_sample(summary_merge(reservoir_bigint))) AS varchar),
    CAST(array_max(summary_sample(summary_merge(reservoir_double))) AS varchar),
    CAST(array_max(summary_sample(summary_merge(reservoir_varchar))) AS varchar),
    CAST(array_max(summary_sample(summary_merge(reservoir_date))) AS varchar),
    CAST(array_max(summary_sample(summary_merge(reservoir_timestamp))) AS varchar),
    round(summary_range_count(summary_merge(haar), 8, 40), 6),
    round(summary_quantile(summary_merge(model_normal), 0.9), 6),
    round(summary_quantile(summary_merge(model_lognormal), 0.9), 6),
    round(summary_quantile(summary_merge(model_exponential), 0.9), 6),
    cardinality(merge(hyperloglog)), value_at_quantile(merge(tdigest), 1), value_at_quantile(merge(qdigest), 1), cardinality(merge_set_digest(setdigest))
FROM summaries;
-- New state of the same items must hash as the old did, and so add none
SELECT summary_cardinality(summary_merge(hll)), summary_cardinality(summary_merge(theta)), summary_cardinality(summary_merge(kmv))
FROM (SELECT hll, theta, kmv FROM summaries
    UNION ALL SELECT summary_agg(s, CAST(NULL AS hll(6))), summary_agg(n, CAST(NULL AS theta(16))), summary_agg(n, CAST(NULL AS kmv(8))) FROM samples);

SHOW CREATE TABLE orders;
SELECT * FROM orders ORDER BY id;
SELECT * FROM orders FOR VERSION AS OF 2 WHERE id < 5 ORDER BY id;
SELECT snapshot_id, operation FROM "orders$snapshots" ORDER BY 1;
SELECT count(*), min(id), max(amount), count(status) FROM orders;
-- Through stored buckets, partition values and bloom filters
SELECT c, (SELECT count(*) FROM orders WHERE customer = 'customer 2'), (SELECT count(*) FROM orders WHERE customer = 'customer 4') FROM (VALUES 'buckets') t(c);
SELECT id FROM orders WHERE id IN (1, 2, 3, 7, 19) AND day >= DATE '2025-12-22' ORDER BY 1;

SHOW CREATE TABLE readings;
SELECT count(*), sum(n), max(s), count(s) FROM readings;
SELECT snapshot_id, operation FROM "readings$snapshots" ORDER BY 1;

SHOW CREATE VIEW open_orders;
SELECT count(*), sum(amount) FROM open_orders;
SELECT freshness FROM system.metadata.materialized_views WHERE catalog_name = 'qfc';
SELECT * FROM totals ORDER BY 1;

-- The warehouse can still be written
DELETE FROM orders WHERE id = 5;
INSERT INTO orders (id, customer, amount) VALUES (21, 'customer 1', 1);
SELECT freshness FROM system.metadata.materialized_views WHERE catalog_name = 'qfc';
SELECT count(*), sum(amount), count(address.zip) FROM orders;
