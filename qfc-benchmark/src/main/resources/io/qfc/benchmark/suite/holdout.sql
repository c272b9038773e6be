-- Dashboard queries of other shapes than those of dashboard.sql. They are never profiled or tuned for,
-- so they show whether gains are general.

-- status_by_year
SELECT year(o_orderdate), o_orderstatus, count(*), sum(o_totalprice) FROM orders GROUP BY 1, 2 ORDER BY 1, 2;
-- urgent_share
SELECT count(*), count_if(o_orderpriority = '1-URGENT'), avg(o_totalprice) FROM orders WHERE o_orderdate BETWEEN DATE '1997-04-01' AND DATE '1997-06-30';
-- top_clerks
SELECT o_clerk, sum(o_totalprice) FROM orders WHERE o_orderstatus = 'F' GROUP BY 1 HAVING count(*) > 5 ORDER BY 2 DESC, 1 LIMIT 10;
-- customer_history
SELECT o_custkey, o_orderkey, o_orderdate, o_totalprice, o_comment FROM orders WHERE o_custkey IN (370, 781, 1234) ORDER BY o_orderdate DESC, o_orderkey;
-- largest_page
SELECT o_orderkey, o_clerk, o_totalprice, o_comment FROM orders WHERE o_orderpriority <> '5-LOW' ORDER BY o_totalprice DESC, o_orderkey OFFSET 50 LIMIT 25;
-- debtors
SELECT c_name, c_phone, c_acctbal FROM customer WHERE c_phone LIKE '23-%' AND c_acctbal < 0 ORDER BY c_acctbal, c_name LIMIT 20;
-- segment_revenue
SELECT c_mktsegment, count(*), sum(o_totalprice) FROM orders JOIN customer ON o_custkey = c_custkey WHERE c_nationkey = 7 AND o_orderdate >= DATE '1998-01-01' GROUP BY 1 ORDER BY 1;
-- delay_by_hour
SELECT hour("date"), count(*), avg(delay) FROM flights WHERE distance > 1000 GROUP BY 1 ORDER BY 1;
-- distance_histogram
SELECT distance / 250 * 250, count(*) FROM flights WHERE origin IN ('ORD', 'DFW', 'ATL') OR destination = 'LAX' GROUP BY 1 ORDER BY 1;
-- reach
SELECT origin, count(DISTINCT destination) FROM flights WHERE "date" >= TIMESTAMP '2001-06-01' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 15;
