-- The tables are .qfc files in a folder. There is no metastore service.
SELECT count(*) AS line_items, min(shipdate) AS first_shipped, max(shipdate) AS last_shipped FROM lineitem;

-- A scan reads only the columns it needs.
SELECT shipmode, count(*) AS line_items, round(avg(quantity), 2) AS average_quantity
FROM lineitem GROUP BY shipmode ORDER BY shipmode;

-- Zone maps take a lookup past the rows that cannot match.
SELECT linenumber, partkey, quantity, shipdate, comment FROM lineitem WHERE orderkey = 300001 ORDER BY linenumber;

-- Statistics are always fresh, with no ANALYZE.
SHOW STATS FOR (SELECT orderkey, custkey, orderstatus, orderdate FROM orders);

-- Trino orders joins by them.
SELECT n.name AS nation, CAST(sum(l.extendedprice * (1 - l.discount)) AS decimal(18, 2)) AS revenue
FROM nation n, lineitem l, customer c, orders o
WHERE n.nationkey = c.nationkey AND c.custkey = o.custkey AND o.orderkey = l.orderkey AND year(o.orderdate) = 1997
GROUP BY n.name ORDER BY revenue DESC LIMIT 5;

-- Each write is one atomic, durable commit. This table gains a row every time the tour runs.
CREATE TABLE IF NOT EXISTS tours (taken timestamp(0) with time zone NOT NULL, topics array(varchar));
INSERT INTO tours VALUES (current_timestamp(0), ARRAY['scans', 'statistics', 'commits']);
SELECT CAST(taken AS varchar) AS taken, array_join(topics, ', ') AS topics FROM tours ORDER BY 1 DESC LIMIT 3;
