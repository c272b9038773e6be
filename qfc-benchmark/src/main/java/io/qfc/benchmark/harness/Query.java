package io.qfc.benchmark.harness;

import java.util.List;
import java.util.function.Function;

/// A statement to time. Its names are unqualified, and resolve in the benchmark's schema of each catalog.
///
/// @param answerName is the same for queries that must give the same [answer][Answers]
/// @param preparation runs before each run, untimed
public record Query(String name, String answerName, List<String> preparation, Function<Catalog, String> sql)
{
    public Query
    {
        preparation = List.copyOf(preparation);
    }

    public Query(String name, List<String> preparation, Function<Catalog, String> sql)
    {
        this(name, name, preparation, sql);
    }

    public static Query of(String name, String sql)
    {
        return new Query(name, List.of(), _ -> sql);
    }

    /// The same query, held to the same answer, in another row of the report.
    public Query reportedAs(String newName)
    {
        return new Query(newName, answerName, preparation, sql);
    }

    /// The same query on another table with the columns of `table`.
    public Query replacing(Table table, String otherTable)
    {
        return new Query(name, answerName, preparation, sql.andThen(text -> table.namePattern().matcher(text).replaceAll(otherTable)));
    }

    public List<Table> tables(Catalog catalog)
    {
        return Table.namedIn(sql.apply(catalog));
    }
}
