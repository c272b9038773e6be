-- Queries like those of tools.sql, with other functions and on other tables. They were written before the scan could
-- compute their functions, and are never profiled.

-- weekdays
SELECT format_datetime("date", 'EEEE'), count(*), stddev_pop(delay) FROM flights GROUP BY 1 ORDER BY 1;
-- distance_bands
SELECT width_bucket(distance, 0, 3000, 12), count_if(delay > 15), avg(greatest(delay, 0)) FROM flights GROUP BY 1 ORDER BY 1;
-- weeks_in_transit
SELECT date_diff('week', l_shipdate, l_receiptdate), count(*), bool_and(l_quantity < 50) FROM lineitem GROUP BY 1 ORDER BY 1;
-- priority_customers_approx
SELECT substr(o_orderpriority, 3), approx_distinct(o_custkey), min_by(o_totalprice, o_orderkey) FROM orders GROUP BY 1 ORDER BY 1;
-- routes
SELECT concat(origin, '-', destination), count(*), max(delay) FROM flights GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 20;
-- air_share
SELECT year(l_shipdate), sum(CASE WHEN l_shipmode IN ('AIR', 'REG AIR') THEN l_extendedprice ELSE 0 END), count(*) FILTER (WHERE l_returnflag = 'R') FROM lineitem GROUP BY 1 ORDER BY 1;
-- instruction_verbs
SELECT regexp_extract(l_shipinstruct, '^[A-Z]+'), sum(round(l_extendedprice * (1 - l_discount))) FROM lineitem GROUP BY 1 ORDER BY 1;
-- status_cube
SELECT l_returnflag, l_linestatus, count(*), avg(l_quantity) FROM lineitem GROUP BY CUBE (l_returnflag, l_linestatus) ORDER BY 1, 2;
-- hourly_deviation
SELECT hour("date"), avg(abs(nullif(delay, 0))), var_samp(distance) FROM flights WHERE strpos(origin, 'S') > 0 GROUP BY 1 ORDER BY 1;
-- order_sizes
SELECT date_format(o_orderdate, '%Y'), CASE WHEN o_totalprice < 50000 THEN 'small' WHEN o_totalprice < 250000 THEN 'medium' ELSE 'large' END, count(*) FROM orders GROUP BY 1, 2 ORDER BY 1, 2;
