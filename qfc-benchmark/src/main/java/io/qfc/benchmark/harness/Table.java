package io.qfc.benchmark.harness;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/// The tables of the benchmark: TPC-H's, and three million real flights.
public enum Table
{
    REGION, NATION, SUPPLIER, CUSTOMER, PART, PARTSUPP, ORDERS, LINEITEM, FLIGHTS;

    public static Table named(String tableName)
    {
        return valueOf(tableName.toUpperCase(Locale.ROOT));
    }

    /// The tables whose names occur in `sql`, so that only what a run needs is fetched and loaded.
    public static List<Table> namedIn(String sql)
    {
        return Arrays.stream(values())
                .filter(table -> Pattern.compile("\\b" + table.tableName() + "\\b").matcher(sql).find())
                .toList();
    }

    public String tableName()
    {
        return name().toLowerCase(Locale.ROOT);
    }

    public String dataSet()
    {
        return this == FLIGHTS ? "flights" : "TPC-H";
    }

    String sourceQuery(BigDecimal scale)
    {
        return "SELECT * FROM " + (this == FLIGHTS ? FlightsSource.TABLE : "tpch.\"sf%s\".%s".formatted(scale.toPlainString(), tableName()));
    }
}
