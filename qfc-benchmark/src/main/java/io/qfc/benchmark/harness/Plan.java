package io.qfc.benchmark.harness;

import io.qfc.tools.console.CommandException;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/// What a run of the benchmark compares, and how.
///
/// @param directory holds the server's logs, the report and the profiles
/// @param sourceDirectory holds fetched data
/// @param catalogs in the order of the report; ratios are to the first
/// @param selected picks queries by name
public record Plan(
        Path directory,
        Path sourceDirectory,
        List<Catalog> catalogs,
        BigDecimal scale,
        Predicate<String> selected,
        Rounds rounds,
        int nodeCount,
        List<String> jvmOptions,
        Map<String, String> sessionProperties,
        boolean profile)
{
    public Plan
    {
        if (scale.signum() <= 0 || nodeCount < 1) {
            throw new CommandException("--scale and --nodes must be positive");
        }
        catalogs = List.copyOf(catalogs);
        scale = scale.stripTrailingZeros();
        jvmOptions = List.copyOf(jvmOptions);
        sessionProperties = Map.copyOf(sessionProperties);
    }

    public List<String> catalogNames()
    {
        return catalogs.stream().map(Catalog::name).toList();
    }

    /// The schema of the loaded tables, in every catalog.
    public String schema()
    {
        return "sf" + scale.toPlainString().replace('.', '_');
    }

    /// Where qfc exports its tables for a peer outside Trino.
    public Path exportDirectory()
    {
        return directory.resolve("exports").toAbsolutePath();
    }

    /// Those of the queries that the run is to measure.
    public List<Query> select(List<Query> queries)
    {
        return queries.stream().filter(query -> selected.test(query.name())).toList();
    }

    /// The catalogs that can store every table of the queries.
    public List<Catalog> catalogsFor(List<Query> queries)
    {
        return catalogs.stream()
                .filter(catalog -> queries.stream().flatMap(query -> query.tables(catalog).stream()).allMatch(catalog::canStore))
                .toList();
    }

    /// A size that is `full` from scale 1 on, and less in proportion below it.
    public int scaled(int full)
    {
        return Math.max(1, (int) (full * Math.min(1, scale.doubleValue())));
    }

    public Catalog qfc()
    {
        return catalogs.stream().filter(Catalog::isQfc).findFirst().orElseThrow(() -> new CommandException("this suite needs qfc among --catalogs"));
    }
}
