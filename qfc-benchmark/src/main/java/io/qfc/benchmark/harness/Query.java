package io.qfc.benchmark.harness;

import java.util.List;
import java.util.function.Function;

/// A statement to time. Its names are unqualified, and resolve in the benchmark's schema of each catalog.
///
/// @param preparation runs before each run, untimed
public record Query(String name, List<String> preparation, Function<Catalog, String> sql)
{
    public Query
    {
        preparation = List.copyOf(preparation);
    }

    public static Query of(String name, String sql)
    {
        return new Query(name, List.of(), _ -> sql);
    }
}
