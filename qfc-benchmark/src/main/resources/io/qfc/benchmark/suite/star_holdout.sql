-- Joins of other shapes than those of star.sql: unfiltered, outer and chained. They were written before the scan could
-- join, and are never profiled.

-- by_segment
SELECT c_mktsegment, count(*), sum(lo_revenue) FROM lineorder JOIN customers ON lo_custkey = c_custkey GROUP BY 1 ORDER BY 1;
-- makers_by_year
SELECT d_year, p_mfgr, avg(lo_revenue), max(lo_quantity) FROM lineorder JOIN parts ON lo_partkey = p_partkey JOIN dates ON lo_orderdate = d_datekey GROUP BY 1, 2 ORDER BY 1, 2;
-- outer_nations
SELECT s_nation, count(*), sum(lo_supplycost) FROM lineorder LEFT JOIN (SELECT * FROM suppliers WHERE s_region = 'EUROPE') ON lo_suppkey = s_suppkey GROUP BY 1 ORDER BY 1;
-- outer_brands
SELECT p_brand, l_returnflag, sum(l_extendedprice * (1 - l_discount)) FROM (SELECT * FROM part WHERE p_size > 40) RIGHT JOIN lineitem ON p_partkey = l_partkey GROUP BY 1, 2 ORDER BY 1, 2;
-- snowflake
SELECT r_name, l_shipmode, sum(l_quantity) FROM lineitem JOIN supplier ON l_suppkey = s_suppkey JOIN nation ON s_nationkey = n_nationkey JOIN region ON n_regionkey = r_regionkey GROUP BY 1, 2 ORDER BY 1, 2;
-- largest_orders
SELECT o_orderkey, o_totalprice, c_name, n_name FROM orders JOIN customer ON o_custkey = c_custkey JOIN nation ON c_nationkey = n_nationkey ORDER BY o_totalprice DESC, o_orderkey LIMIT 20;
