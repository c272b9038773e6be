package io.qfc.plugin.expression;

import com.google.common.collect.Maps;
import io.qfc.format.expression.RowPredicate;
import io.qfc.plugin.plan.ProvenTerms;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.ScanFilter;
import io.trino.spi.predicate.TupleDomain;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// The terms of a filter, each compiled alone, so that statistics can prove some and leave others open.
public final class FilterTerms
{
    private final Map<QfcColumnHandle, RowPredicate> domains = new HashMap<>();
    private final List<RowPredicate> conditions;

    public FilterTerms(ScanFilter filter, ExpressionCompiler compiler)
    {
        filter.domain().getDomains().orElse(Map.of()).forEach((column, domain) -> domains.put(column, compiler.compile(TupleDomain.withColumnDomains(Map.of(column, domain)))));
        this.conditions = filter.conditions().stream().map(condition -> compiler.compile(new ScanFilter(TupleDomain.all(), List.of(condition)))).toList();
    }

    public Stream<RowPredicate> stream()
    {
        return Stream.concat(domains.values().stream(), conditions.stream());
    }

    /// @param holds whether a term is true of all the rows in question
    public ProvenTerms prove(Predicate<RowPredicate> holds)
    {
        return new ProvenTerms(
                Maps.filterValues(domains, holds::test).keySet(),
                IntStream.range(0, conditions.size()).filter(position -> holds.test(conditions.get(position))).boxed().collect(toImmutableSet()));
    }
}
