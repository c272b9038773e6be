-- A chart's query, in the form that a BI tool writes.
SELECT date_trunc('month', CAST(shipdate AS timestamp)) AS month, count(*) AS line_items, approx_distinct(partkey) AS parts
FROM lineitem WHERE shipdate >= DATE '1998-06-01' AND lower(shipmode) LIKE '%air%' GROUP BY 1 ORDER BY 1;

-- Its plan has no filter and no aggregation, since the scan does both.
EXPLAIN SELECT date_trunc('month', CAST(shipdate AS timestamp)) AS month, count(*) AS line_items, approx_distinct(partkey) AS parts
FROM lineitem WHERE shipdate >= DATE '1998-06-01' AND lower(shipmode) LIKE '%air%' GROUP BY 1 ORDER BY 1;

-- A rollup is a table property. Each file stores those aggregates for its own rows, so they are never stale.
CREATE TABLE IF NOT EXISTS shipments WITH (rollups = ARRAY['count(*), sum(quantity) BY month(shipdate), shipmode']) AS
SELECT shipdate, shipmode, quantity FROM lineitem;
SELECT definition, record_count AS groups FROM "shipments$rollups";

-- Queries use it unasked. This one reads those groups in place of 600,572 rows.
SELECT year(shipdate) AS year, count(*) AS line_items, round(avg(quantity), 2) AS average_quantity
FROM shipments WHERE shipmode = 'RAIL' GROUP BY 1 ORDER BY 1;

-- The scan of a fact table joins its dimensions itself.
SELECT n.name AS nation, count(*) AS line_items
FROM lineitem l JOIN part p ON l.partkey = p.partkey JOIN supplier s ON l.suppkey = s.suppkey JOIN nation n ON s.nationkey = n.nationkey
WHERE p.type LIKE '%BRASS' GROUP BY 1 ORDER BY 2 DESC LIMIT 3;

-- This table says what the scans took of your last queries, and why they declined anything.
SELECT DISTINCT table_name, offer, taken FROM system.recent_scans
WHERE table_name LIKE 'demo.%' AND (offer LIKE 'join%' OR offer LIKE 'rollup%') ORDER BY 1, 2 LIMIT 10;

-- One statement loads a CSV, JSON or Parquet file, and finds its types. So does bin/qfc load.
DROP TABLE IF EXISTS sales;
CREATE TABLE sales AS SELECT * FROM TABLE(system.read_files(location => '../files/demo/sales.csv'));

-- Someone forgets a WHERE, and more rows arrive before anyone notices.
UPDATE sales SET amount = 0;
INSERT INTO sales VALUES (DATE '2026-02-04', 'DE', '01067', 'lamp', 1, 29.9);
SELECT snapshot_id, summary['statement'] AS statement FROM "sales$snapshots" ORDER BY 1;

-- Undo that one commit, and keep the later one.
ALTER TABLE sales EXECUTE revert_snapshot(snapshot_id => 2);
SELECT count(*) AS sales, round(sum(amount), 2) AS revenue FROM sales;

-- Each write is one atomic, durable commit, with no metastore service. This table gains a row every time the tour runs.
CREATE TABLE IF NOT EXISTS tours (taken timestamp(0) with time zone NOT NULL, topics array(varchar));
INSERT INTO tours VALUES (current_timestamp(0), ARRAY['charts', 'rollups', 'joins', 'loading', 'undo']);
SELECT CAST(taken AS varchar) AS taken, array_join(topics, ', ') AS topics FROM tours ORDER BY 1 DESC LIMIT 3;
