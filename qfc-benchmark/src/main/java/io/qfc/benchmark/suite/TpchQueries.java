package io.qfc.benchmark.suite;

import com.google.common.io.Resources;
import io.qfc.benchmark.harness.Query;
import io.trino.tpch.TpchTable;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;

import static java.nio.charset.StandardCharsets.UTF_8;

/// The 22 TPC-H queries, as Trino's generator library words them.
final class TpchQueries
{
    private TpchQueries() {}

    static List<Query> read()
    {
        return IntStream.rangeClosed(1, 22).mapToObj(number -> read("q" + number)).toList();
    }

    private static Query read(String name)
    {
        try {
            String sql = Resources.toString(Resources.getResource(TpchTable.class, "queries/%s.sql".formatted(name)), UTF_8)
                    .replaceAll("(?m)^--.*\n", "")
                    // Query 15 creates a view first; as a WITH clause it is one statement like the others
                    .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)")
                    .replaceFirst(";\\s*$", "");
            return Query.of(name, sql);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
