SHOW TABLES;
SHOW CREATE TABLE events;
SELECT definition, record_count, file_count FROM "events$rollups" ORDER BY 1;

-- Each of these is answered by a rollup
SELECT k, count(*), count(n), count_if(ok), sum(n), avg(price), sum(wide), sum(d), min(label), CAST(max(at) AS varchar), any_value(k), bool_and(ok), bool_or(ok) FROM events GROUP BY k ORDER BY 1;
SELECT ok, min_by(label, id), CAST(max_by(at, id) AS varchar), round(stddev(d), 9) FROM events WHERE id >= 1000 GROUP BY ok ORDER BY 1;
SELECT ok, count(DISTINCT label), sum(DISTINCT n) FROM events GROUP BY ok ORDER BY 1;
SELECT approx_distinct(label), cardinality(approx_set(n)), value_at_quantile(tdigest_agg(k), 1) FROM events GROUP BY ();
SELECT cardinality(merge(users)), value_at_quantile(merge(sizes), 1), value_at_quantile(merge(ranks), 1), summary_value(summary_merge(total)) FROM events GROUP BY ();

SHOW CREATE TABLE prices;
SELECT * FROM prices ORDER BY id;
SELECT snapshot_id, operation, summary['statement'], summary['trino_user'], is_current_ancestor FROM "prices$snapshots" JOIN "prices$history" USING (snapshot_id) ORDER BY 1;
SELECT _change_version_id, _change_type, id, price FROM TABLE(system.table_changes('shop', 'prices', 1, 5)) ORDER BY 1, 2, 3;

SHOW CREATE TABLE feed;
SELECT count(DISTINCT "$path"), sum(n) FROM feed;
SELECT freshness FROM system.metadata.materialized_views WHERE catalog_name = 'qfc';

-- The warehouse can still be written
SELECT table_name FROM system.dropped_tables;
CALL system.undrop_table('shop', 'gone');
SELECT * FROM gone;
INSERT INTO feed VALUES (DATE '2026-01-07', 7);
REFRESH MATERIALIZED VIEW odd;
SELECT sum(n) FROM odd;
DELETE FROM events WHERE id = 1;
SELECT count(*), sum(n) FROM events WHERE k = 1;
