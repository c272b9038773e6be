-- How v1/ was made. It is a record, and is not run again.
CREATE SCHEMA shop;

CREATE TABLE types AS
SELECT id,
    CASE id WHEN 1 THEN CAST('true' AS boolean) WHEN 2 THEN CAST('false' AS boolean) END AS t_boolean,
    CASE id WHEN 1 THEN CAST('-128' AS tinyint) WHEN 2 THEN CAST('127' AS tinyint) END AS t_tinyint,
    CASE id WHEN 1 THEN CAST('-32768' AS smallint) WHEN 2 THEN CAST('32767' AS smallint) END AS t_smallint,
    CASE id WHEN 1 THEN CAST('-2147483648' AS integer) WHEN 2 THEN CAST('2147483647' AS integer) END AS t_integer,
    CASE id WHEN 1 THEN CAST('-9223372036854775808' AS bigint) WHEN 2 THEN CAST('9223372036854775807' AS bigint) END AS t_bigint,
    CASE id WHEN 1 THEN CAST('NaN' AS real) WHEN 2 THEN CAST('-0.0' AS real) END AS t_real,
    CASE id WHEN 1 THEN CAST('-Infinity' AS double) WHEN 2 THEN CAST('4.9E-324' AS double) END AS t_double,
    CASE id WHEN 1 THEN CAST('-99999999999999.9999' AS decimal(18,4)) WHEN 2 THEN CAST('0.0001' AS decimal(18,4)) END AS t_decimal_18_4,
    CASE id WHEN 1 THEN CAST('-9999999999999999999999999999.9999999999' AS decimal(38,10)) WHEN 2 THEN CAST('0.0000000001' AS decimal(38,10)) END AS t_decimal_38_10,
    CASE id WHEN 1 THEN CAST('NaN' AS number) WHEN 2 THEN CAST('-123456789012345678901234567890123456789012345.678' AS number) END AS t_number,
    CASE id WHEN 1 THEN CAST(' a' AS char(5)) WHEN 2 THEN CAST('żółć' AS char(5)) END AS t_char_5,
    CASE id WHEN 1 THEN CAST('' AS varchar(4)) WHEN 2 THEN CAST('😀' AS varchar(4)) END AS t_varchar_4,
    CASE id WHEN 1 THEN CAST(rpad('long', 70, 'x') AS varchar) WHEN 2 THEN CAST('b' AS varchar) END AS t_varchar,
    CASE id WHEN 1 THEN CAST(X'' AS varbinary) WHEN 2 THEN CAST(X'00FF80' AS varbinary) END AS t_varbinary,
    CASE id WHEN 1 THEN CAST(JSON 'null' AS json) WHEN 2 THEN CAST(JSON '{"a": [1, 2.5]}' AS json) END AS t_json,
    CASE id WHEN 1 THEN CAST(JSON '{"a": [1, "é"]}' AS variant) WHEN 2 THEN CAST(12.5 AS variant) END AS t_variant,
    CASE id WHEN 1 THEN CAST('00000000-0000-0000-0000-000000000001' AS uuid) WHEN 2 THEN CAST('ff151fd2-7586-11e9-8f9e-2a86e4085a59' AS uuid) END AS t_uuid,
    CASE id WHEN 1 THEN CAST('10.0.0.255' AS ipaddress) WHEN 2 THEN CAST('2001:db8::ff00:42:8329' AS ipaddress) END AS t_ipaddress,
    CASE id WHEN 1 THEN CAST('1582-10-10' AS date) WHEN 2 THEN CAST('2026-03-01' AS date) END AS t_date,
    CASE id WHEN 1 THEN CAST(INTERVAL '-1000-11' YEAR TO MONTH AS interval year to month) WHEN 2 THEN CAST(INTERVAL '1' MONTH AS interval year to month) END AS t_interval_year,
    CASE id WHEN 1 THEN CAST(INTERVAL '-999 23:59:59.999' DAY TO SECOND AS interval day to second) WHEN 2 THEN CAST(INTERVAL '1' SECOND AS interval day to second) END AS t_interval_day,
    CASE id WHEN 1 THEN CAST(TIMESTAMP '1969-12-31 22:58:59.123456789012 America/St_Johns' AS time(3)) WHEN 2 THEN CAST(TIMESTAMP '2026-03-01 00:00:00.444444444444 +13:45' AS time(3)) END AS t_time_3,
    CASE id WHEN 1 THEN CAST(TIMESTAMP '1969-12-31 22:58:59.123456789012 America/St_Johns' AS time(12)) WHEN 2 THEN CAST(TIMESTAMP '2026-03-01 00:00:00.444444444444 +13:45' AS time(12)) END AS t_time_12,
    CASE id WHEN 1 THEN CAST(TIMESTAMP '1969-12-31 22:58:59.123456789012 America/St_Johns' AS time(9) with time zone) WHEN 2 THEN CAST(TIMESTAMP '2026-03-01 00:00:00.444444444444 +13:45' AS time(9) with time zone) END AS t_time_9__tz,
    CASE id WHEN 1 THEN CAST(TIMESTAMP '1969-12-31 22:58:59.123456789012 America/St_Johns' AS time(12) with time zone) WHEN 2 THEN CAST(TIMESTAMP '2026-03-01 00:00:00.444444444444 +13:45' AS time(12) with time zone) END AS t_time_12__tz,
    CASE id WHEN 1 THEN CAST(TIMESTAMP '1969-12-31 22:58:59.123456789012 America/St_Johns' AS timestamp(6)) WHEN 2 THEN CAST(TIMESTAMP '2026-03-01 00:00:00.444444444444 +13:45' AS timestamp(6)) END AS t_timestamp_6,
    CASE id WHEN 1 THEN CAST(TIMESTAMP '1969-12-31 22:58:59.123456789012 America/St_Johns' AS timestamp(12)) WHEN 2 THEN CAST(TIMESTAMP '2026-03-01 00:00:00.444444444444 +13:45' AS timestamp(12)) END AS t_timestamp_12,
    CASE id WHEN 1 THEN CAST(TIMESTAMP '1969-12-31 22:58:59.123456789012 America/St_Johns' AS timestamp(3) with time zone) WHEN 2 THEN CAST(TIMESTAMP '2026-03-01 00:00:00.444444444444 +13:45' AS timestamp(3) with time zone) END AS t_timestamp_3__tz,
    CASE id WHEN 1 THEN CAST(TIMESTAMP '1969-12-31 22:58:59.123456789012 America/St_Johns' AS timestamp(12) with time zone) WHEN 2 THEN CAST(TIMESTAMP '2026-03-01 00:00:00.444444444444 +13:45' AS timestamp(12) with time zone) END AS t_timestamp_12__tz,
    CASE id WHEN 1 THEN CAST(ARRAY[ARRAY[1, NULL], NULL, ARRAY[]] AS array(array(integer))) WHEN 2 THEN CAST(ARRAY[] AS array(array(integer))) END AS t_array,
    CASE id WHEN 1 THEN CAST(map(ARRAY['k'], ARRAY[0.5]) AS map(varchar, double)) WHEN 2 THEN CAST(map(ARRAY['n'], ARRAY[NULL]) AS map(varchar, double)) END AS t_map,
    CASE id WHEN 1 THEN CAST(ROW(1, ROW('c')) AS row(a bigint, b row(c varchar))) WHEN 2 THEN CAST(ROW(NULL, NULL) AS row(a bigint, b row(c varchar))) END AS t_row
FROM (VALUES 1, 2, 3) t(id);

CREATE VIEW samples AS
SELECT n, n % 3 AS g, n * 1.5e0 AS x, CAST(n * 0.25 AS decimal(12, 2)) AS m, 'item ' || CAST(n AS varchar) AS s, TIMESTAMP '2026-01-01 00:00:00.000000' + n * INTERVAL '1' HOUR AS ts
FROM UNNEST(sequence(1, 60)) t(n);

CREATE TABLE summaries AS
SELECT n / 31 AS half,
    summary_agg(n, CAST(NULL AS exact_count)) AS exact_count,
    summary_agg(n, CAST(NULL AS exact_sum_bigint)) AS exact_sum_bigint,
    summary_agg(x, CAST(NULL AS exact_sum_double)) AS exact_sum_double,
    summary_agg(m, CAST(NULL AS exact_sum_decimal(2))) AS exact_sum_decimal,
    summary_agg(n, CAST(NULL AS exact_min_bigint)) AS exact_min_bigint,
    summary_agg(x, CAST(NULL AS exact_min_double)) AS exact_min_double,
    summary_agg(s, CAST(NULL AS exact_min_varchar)) AS exact_min_varchar,
    summary_agg(CAST(ts AS date), CAST(NULL AS exact_min_date)) AS exact_min_date,
    summary_agg(ts, CAST(NULL AS exact_min_timestamp)) AS exact_min_timestamp,
    summary_agg(m, CAST(NULL AS exact_min_decimal(2))) AS exact_min_decimal,
    summary_agg(n, CAST(NULL AS exact_max_bigint)) AS exact_max_bigint,
    summary_agg(x, CAST(NULL AS exact_max_double)) AS exact_max_double,
    summary_agg(s, CAST(NULL AS exact_max_varchar)) AS exact_max_varchar,
    summary_agg(CAST(ts AS date), CAST(NULL AS exact_max_date)) AS exact_max_date,
    summary_agg(ts, CAST(NULL AS exact_max_timestamp)) AS exact_max_timestamp,
    summary_agg(m, CAST(NULL AS exact_max_decimal(2))) AS exact_max_decimal,
    summary_agg(x, ts, CAST(NULL AS exact_increase)) AS exact_increase,
    summary_agg(x, ts, CAST(NULL AS exact_rate)) AS exact_rate,
    summary_agg(x, ts, CAST(NULL AS exact_irate)) AS exact_irate,
    summary_agg(x, CAST(NULL AS kll(200))) AS kll,
    summary_agg(x, CAST(NULL AS ddsketch(10000))) AS ddsketch,
    summary_agg(s, CAST(NULL AS hll(6))) AS hll,
    summary_agg(n, CAST(NULL AS theta(16))) AS theta,
    summary_agg(n, CAST(NULL AS kmv(8))) AS kmv,
    summary_agg(n % 7, CAST(NULL AS cms(16, 3))) AS cms,
    summary_agg(n % 7, CAST(NULL AS count_sketch(16, 3))) AS count_sketch,
    summary_agg(60 / n, CAST(NULL AS cms_heap(16, 3, 2))) AS cms_heap,
    summary_agg(60 / n, CAST(NULL AS count_sketch_heap(16, 3, 2))) AS count_sketch_heap,
    summary_agg(n % 7, CAST(NULL AS univmon(8, 3, 16, 3))) AS univmon,
    summary_agg(g, n % 7, CAST(NULL AS hydra_cms(8, 2, 2, 4))) AS hydra_cms,
    summary_agg(g, n % 7, CAST(NULL AS hydra_count_sketch(8, 3, 3, 4))) AS hydra_count_sketch,
    summary_agg(g, x, CAST(NULL AS hydra_kll(200, 4))) AS hydra_kll,
    summary_agg(n, CAST(NULL AS reservoir_bigint(100))) AS reservoir_bigint,
    summary_agg(x, CAST(NULL AS reservoir_double(100))) AS reservoir_double,
    summary_agg(s, CAST(NULL AS reservoir_varchar(100))) AS reservoir_varchar,
    summary_agg(CAST(ts AS date), CAST(NULL AS reservoir_date(100))) AS reservoir_date,
    summary_agg(ts, CAST(NULL AS reservoir_timestamp(100))) AS reservoir_timestamp,
    summary_agg(n, CAST(NULL AS haar(8, 64))) AS haar,
    summary_agg(x, CAST(NULL AS model_normal)) AS model_normal,
    summary_agg(x, CAST(NULL AS model_lognormal)) AS model_lognormal,
    summary_agg(x, CAST(NULL AS model_exponential)) AS model_exponential,
    approx_set(n) AS hyperloglog, tdigest_agg(x) AS tdigest, qdigest_agg(n) AS qdigest, make_set_digest(n) AS setdigest
FROM samples GROUP BY 1;

CREATE TABLE orders (
    id integer NOT NULL COMMENT 'the key',
    day date,
    customer varchar,
    total real,
    address row(city varchar, zip smallint),
    legacy varchar)
COMMENT 'with history, deletes and evolved columns'
WITH (partitioning = ARRAY['year(day)', 'bucket(customer, 2)'], sorted_by = ARRAY['id DESC'], bloom_filter_columns = ARRAY['customer', 'id'], unique_keys = ARRAY[ARRAY['id']]);
INSERT INTO orders SELECT n, DATE '2025-12-20' + n * INTERVAL '1' DAY, 'customer ' || CAST(n % 5 AS varchar), n * 1.5, ROW('city', n), 'old' FROM samples WHERE n <= 20;
DELETE FROM orders WHERE id IN (3, 15);
UPDATE orders SET total = 0 WHERE id = 4;
ALTER TABLE orders ALTER COLUMN id SET DATA TYPE bigint;
ALTER TABLE orders ALTER COLUMN total SET DATA TYPE double;
ALTER TABLE orders RENAME COLUMN total TO amount;
ALTER TABLE orders DROP COLUMN legacy;
ALTER TABLE orders ADD COLUMN status varchar DEFAULT 'open';
ALTER TABLE orders ADD COLUMN address.country varchar;
ALTER TABLE orders SET PROPERTIES partitioning = ARRAY['month(day)', 'truncate(customer, 3)'], compression = 'SMALL';
INSERT INTO orders VALUES (5000000000, DATE '2026-06-01', 'customer 9', 0.1, ROW('town', 7, 'PT'), 'paid');

CREATE TABLE readings WITH (format_version = 1, time_index = 'n') AS SELECT n, x, CAST(s AS varchar) AS s FROM samples;
ALTER TABLE readings SET PROPERTIES format_version = 2, layout = 'ROW_GROUPS', row_group_rows = 2;
INSERT INTO readings VALUES (61, 1, 'a'), (62, 2, NULL), (63, nan(), 'c');
INSERT INTO readings VALUES (64, 0, 'rolled back');
ALTER TABLE readings EXECUTE rollback_to_snapshot(3);
SET SESSION qfc.expire_snapshots_min_retention = '0s';
ALTER TABLE readings EXECUTE expire_snapshots(retention_threshold => '0s', retain_last => 2);

CREATE VIEW open_orders COMMENT 'a view' AS SELECT id, amount FROM orders WHERE status = 'open';
CREATE MATERIALIZED VIEW totals AS SELECT customer, sum(amount) AS amount FROM orders GROUP BY 1;
REFRESH MATERIALIZED VIEW totals;
