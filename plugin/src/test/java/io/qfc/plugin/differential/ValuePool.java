package io.qfc.plugin.differential;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;

import static com.google.common.collect.MoreCollectors.onlyElement;

/// A type, and the values that tests draw for it: its extremes and oddities among a few ordinary ones.
/// Data and predicates draw from the same few values, so predicates keep landing exactly on the bounds of zones.
///
/// @param values SQL for each value, roughly ascending
/// @param spread SQL that makes a value from the bigint `%s`, for columns with many distinct values
record ValuePool(String type, List<String> values, String spread)
{
    private static final String TIMES = "'0001-01-01 00:00:00', '1969-12-31 23:59:59.999999999999', '1970-01-01 00:00:00', '2018-11-04 00:30:00', '2021-03-28 01:30:00.123456789012', '2021-10-31 02:30:00', '2021-12-31 23:59:59.5', '2022-01-01 00:00:00', '9999-12-30 12:00:00'";
    private static final String ZONED_TIMES = "'1900-01-01 00:00:00 Asia/Kolkata', '1969-12-31 23:59:59.999999999999 UTC', '2011-12-31 00:30:00 Pacific/Apia', '2018-11-04 01:30:00 America/Sao_Paulo', '2021-10-31 00:30:00 UTC', '2021-10-31 02:30:00 Europe/Berlin', '2021-12-31 23:00:00.000001 -11:00', '2022-01-01 00:15:00 +14:00', '2022-01-01 05:45:00 Asia/Kathmandu'";
    private static final String FLOATS = "-infinity(), -1e30, -1.5e0, -0e0, 0e0, 1e-30, 0.1e0, 7e0, 16777217e0, infinity(), nan()";

    static final List<ValuePool> ALL = List.of(
            of("boolean", "false, true", "%s %% 3 = 0"),
            of("tinyint", "-128, -1, 0, 1, 2, 126, 127", "%s %% 100"),
            of("smallint", "-32768, -1, 0, 1, 300, 32767", "%s %% 30000"),
            of("integer", "-2147483648, -2147483647, -1, 0, 1, 2, 3, 1000, 2147483647", "%s"),
            of("bigint", "'-9223372036854775808', '-4294967296', '-1', '0', '1', '2', '3', '1000', '4294967296', '9223372036854775806', '9223372036854775807'", "%s * 3"),
            of("real", FLOATS, "%s / 4e0"),
            of("double", FLOATS, "%s / 100e0"),
            of("decimal(9, 2)", "'-9999999.99', '-0.01', '0', '0.01', '7', '7.5', '9999999.99'", "%s * 0.25"),
            of("decimal(38, 4)", "'-9999999999999999999999999999999999.9999', '-922337203685477.5809', '-1', '0', '0.0001', '922337203685477.5808', '1844674407370955.1616', '9999999999999999999999999999999999.9999'", "%s"),
            of("number", "'-Infinity', '-1e40', '0', '0.5', '7', '1e40', 'Infinity', 'NaN'", "%s"),
            of("varchar", "''; ' '; '%'; 'a'; 'a_b'; 'ab'; 'abc abd'; 'b'; rpad('k', 64, 'k'); rpad('k', 200, 'k') || 'a'; rpad('k', 200, 'k') || 'b'; U&'\\00E9t\\00E9'; rpad(U&'\\20AC', 90, U&'\\20AC'); U&'\\FF21'; U&'a\\+01F600b'", "'ab ' || CAST(%s AS varchar) || ' abd'"),
            of("varchar(3)", "'', 'a', 'ab', 'abc', 'b', U&'\\+01F600'", "CAST(%s %% 1000 AS varchar)"),
            of("char(70)", "''; U&'\\0001'; U&'a\\0009'; 'a'; 'a b'; 'ab'; rpad('k', 66, ' ') || U&'\\0009'; 'k'; rpad('k', 68, 'k'); U&'\\00F1'", "CAST(%s AS varchar)"),
            of("varbinary", "X''; X'00'; X'0000'; X'7F'; X'80'; X'FF'; rpad(X'FF', 80, X'FF')", "to_big_endian_64(%s)"),
            of("date", "'-0001-01-01', '1969-12-31', '1970-01-01', '2020-02-29', '2021-01-03', '2021-12-31', '2022-01-01', '9999-12-31'", "date_add('day', %s %% 5000, DATE '2015-01-01')"),
            of("time(3)", "'00:00:00', '00:00:00.001', '12:00:00', '23:59:59.999'", "date_add('second', %s, TIME '00:00:00')"),
            of("time(3) with time zone", "'00:00:00+00:00', '01:00:00+01:00', '00:30:00+14:00', '12:00:00-05:30', '23:59:59.999-14:00'", "date_add('second', %s, TIME '00:00:00+02:00')"),
            of("time(12) with time zone", "'00:00:00+00:00', '01:00:00+01:00', '00:00:00.000000000001+00:00', '12:00:00-05:30', '23:59:59.999-14:00'", "date_add('second', %s, TIME '00:00:00+02:00')"),
            of("timestamp(3)", TIMES, "date_add('minute', %s * 37, TIMESTAMP '2021-01-01 00:00:00')"),
            of("timestamp(6)", TIMES, "date_add('hour', %s, TIMESTAMP '2020-01-01 00:00:00.000001')"),
            of("timestamp(12)", TIMES, "date_add('minute', %s * 37, TIMESTAMP '2021-01-01 00:00:00.000000000001')"),
            of("timestamp(3) with time zone", ZONED_TIMES, "date_add('minute', %s * 37, TIMESTAMP '2021-01-01 00:00:00 America/New_York')"),
            of("timestamp(6) with time zone", ZONED_TIMES, "date_add('minute', %s * 37, TIMESTAMP '2021-01-01 00:00:00.000001 Australia/Lord_Howe')"),
            of("interval day to second", "INTERVAL '-1' DAY, INTERVAL '0' SECOND, INTERVAL '0.001' SECOND, INTERVAL '400' DAY", "INTERVAL '1' SECOND * %s"),
            of("interval year to month", "INTERVAL '-1' YEAR, INTERVAL '0' MONTH, INTERVAL '1' MONTH, INTERVAL '100' YEAR", "INTERVAL '1' MONTH * (%s %% 1000)"),
            of("uuid", "'00000000-0000-0000-0000-000000000000', '00000000-0000-0000-8000-000000000000', '00000000-0000-00ff-0000-000000000001', '7fffffff-0000-0000-0000-000000000000', '80000000-0000-0000-0000-000000000000', 'ffffffff-ffff-ffff-ffff-ffffffffffff'", "md5(to_big_endian_64(%s))"),
            of("ipaddress", "'::', '::1', '10.0.0.1', '10.0.1.0', '255.255.255.255', '2001:db8::1', 'ffff::'", "md5(to_big_endian_64(%s))"));

    /// @param values separated by semicolons if there are any, else by commas
    private static ValuePool of(String type, String values, String spread)
    {
        List<String> literals = Arrays.stream(values.split(values.contains(";") ? "; " : ", ")).map(value -> "CAST(%s AS %s)".formatted(value, type)).toList();
        return new ValuePool(type, literals, "CAST(" + spread + " AS " + type + ")");
    }

    static ValuePool of(String type)
    {
        return ALL.stream().filter(pool -> pool.type.equals(type)).collect(onlyElement());
    }

    /// The same values in a wider type.
    ValuePool widenTo(String wider)
    {
        UnaryOperator<String> cast = value -> "CAST(" + value + " AS " + wider + ")";
        return new ValuePool(wider, values.stream().map(cast).toList(), cast.apply(spread));
    }

    boolean isTime()
    {
        return type.equals("date") || type.startsWith("timestamp");
    }

    /// A value of the pool, or now and then one of the spread.
    String draw(Random random)
    {
        return random.nextInt(5) == 0 ? spread.formatted("BIGINT '%s'".formatted(random.nextInt(RandomTable.MAX_ROWS))) : Draw.oneOf(random, values);
    }
}
