package io.qfc.benchmark.harness;

import io.qfc.tools.sql.SqlScript;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

import static com.google.common.collect.MoreCollectors.onlyElement;
import static java.util.stream.Collectors.joining;

/// The tables of the benchmark: TPC-H's, three million real flights, and those that `tables.sql` derives from TPC-H.
public enum Table
{
    REGION, NATION, SUPPLIER, CUSTOMER, PART, PARTSUPP, ORDERS, LINEITEM,
    FLIGHTS,
    LINEORDER, DATES, CUSTOMERS, SUPPLIERS, PARTS,
    EVENTS,
    /// Ten times the events in the same days.
    EVENTS_X10;

    public static Table named(String tableName)
    {
        return valueOf(tableName.toUpperCase(Locale.ROOT));
    }

    /// The tables that are loaded as their source has them.
    public static List<Table> originals()
    {
        return List.copyOf(EnumSet.range(REGION, FLIGHTS));
    }

    /// The tables whose names occur in `sql`, so that only what a run needs is fetched and loaded.
    public static List<Table> namedIn(String sql)
    {
        return Arrays.stream(values()).filter(table -> table.namePattern().matcher(sql).find()).toList();
    }

    public String tableName()
    {
        return name().toLowerCase(Locale.ROOT);
    }

    public String dataSet()
    {
        return this == FLIGHTS ? "flights" : "TPC-H";
    }

    boolean hasTimeZones()
    {
        return this == EVENTS || this == EVENTS_X10;
    }

    Pattern namePattern()
    {
        return Pattern.compile("\\b" + tableName() + "\\b");
    }

    String sourceQuery(BigDecimal scale)
    {
        return switch (this) {
            case REGION, NATION, SUPPLIER, CUSTOMER, PART, PARTSUPP, ORDERS, LINEITEM -> "SELECT * FROM tpch.\"sf%s\".%s".formatted(scale.toPlainString(), tableName());
            case FLIGHTS -> "SELECT * FROM " + FlightsSource.TABLE;
            case LINEORDER, DATES, CUSTOMERS, SUPPLIERS, PARTS -> overGenerator(definition(), scale);
            case EVENTS -> overGenerator(definition().replace("${copies}", "1"), scale);
            case EVENTS_X10 -> overGenerator(EVENTS.definition().replace("${copies}", "10"), scale);
        };
    }

    private String definition()
    {
        return SqlScript.read(Table.class, "tables.sql").stream()
                .filter(entry -> entry.title().equals(tableName()))
                .collect(onlyElement())
                .sql();
    }

    /// Binds the TPC-H tables in `query` to the generator, so that they need not be loaded first.
    private static String overGenerator(String query, BigDecimal scale)
    {
        String bindings = namedIn(query).stream()
                .map(table -> "%s AS (%s)".formatted(table.tableName(), table.sourceQuery(scale)))
                .collect(joining(", "));
        return bindings.isEmpty() ? query : "WITH %s %s".formatted(bindings, query);
    }
}
