-- How v2/ was made by release 2.0.0, in a catalog with qfc.drop-retention=36500d. It is a record, and is not run again.
CREATE SCHEMA shop;

-- Rollups with every kind of key and of state. The noise makes the file large enough to keep them.
CREATE TABLE events WITH (rollups = ARRAY[
    'count(*), count(n), count_if(ok), sum(n), avg(price), sum(wide), sum(d), min(label), max(at), any_value(k), bool_and(ok), bool_or(ok) BY day(at), k',
    'min_by(label, id), max_by(at, id), stddev(d), count(DISTINCT label), sum(DISTINCT n) BY truncate(id, 1000), ok',
    'approx_distinct(label), approx_set(n), tdigest_agg(k), merge(users), merge(sizes), merge(ranks), summary_merge(total) BY bucket(label, 2), year(at)']) AS
SELECT id, TIMESTAMP '2026-01-01 00:00:00.000 +01:00' + id * INTERVAL '1' MINUTE AS at, id % 3 AS k, CAST(NULLIF(id % 11, 0) AS integer) AS n, id % 5 > 0 AS ok,
    CAST(id % 100 / 4.0 AS decimal(9, 2)) AS price, CAST(id * DECIMAL '1000000000000000000' AS decimal(30, 0)) AS wide, id % 8 / 4e0 AS d, 'label ' || CAST(id % 7 AS varchar) AS label,
    users, sizes, ranks, total, sha512(to_utf8(CAST(id AS varchar))) AS noise
FROM TABLE(sequence(0, 2999)) t(id)
JOIN (
    SELECT v % 2 AS parity, approx_set(v) AS users, tdigest_agg(v) AS sizes, qdigest_agg(v) AS ranks, summary_agg(v, CAST(NULL AS exact_sum_bigint)) AS total
    FROM TABLE(sequence(1, 4)) t(v) GROUP BY 1) ON id % 2 = parity;
ALTER TABLE events ALTER COLUMN n SET DATA TYPE bigint;
-- A file that goes without its rollups
INSERT INTO events (id, at, k, n, ok) VALUES (3000, TIMESTAMP '2026-01-02 12:00:00 UTC', 0, 5, false);

-- A transaction, a revert and a rollback
CREATE TABLE prices WITH (snapshot_retention = '36500d', auto_optimize = false) AS SELECT * FROM (VALUES (1, 10), (2, 20), (3, 30)) t(id, price);
START TRANSACTION;
DELETE FROM prices WHERE id = 1;
INSERT INTO prices VALUES (4, 40);
COMMIT;
UPDATE prices SET price = 0 WHERE id = 2;
INSERT INTO prices VALUES (5, 50);
ALTER TABLE prices EXECUTE revert_snapshot(snapshot_id => 3);
DELETE FROM prices;
ALTER TABLE prices EXECUTE rollback_to_snapshot(snapshot_id => 5);

-- Upkeep has merged these files
CREATE TABLE feed (day date, n bigint) WITH (time_index = 'day', data_retention = '365000d');
INSERT INTO feed VALUES (DATE '2026-01-01', 1);
INSERT INTO feed VALUES (DATE '2026-01-02', 2);
INSERT INTO feed VALUES (DATE '2026-01-03', 3);
INSERT INTO feed VALUES (DATE '2026-01-04', 4);
INSERT INTO feed VALUES (DATE '2026-01-05', 5);
CREATE MATERIALIZED VIEW odd AS SELECT n FROM feed WHERE n % 2 = 1;
REFRESH MATERIALIZED VIEW odd;

CREATE TABLE gone AS SELECT 7 AS x;
DROP TABLE gone;

-- Files that record their longest text, in a manifest and in a log entry
CREATE TABLE notes AS SELECT id, rpad(CAST(id % 2 AS varchar), 200, 'a') AS body FROM TABLE(sequence(1, 6000)) t(id);
INSERT INTO notes SELECT id + 6000, substr(body, 1, 150) FROM notes;
