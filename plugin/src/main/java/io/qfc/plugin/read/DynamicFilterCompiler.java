package io.qfc.plugin.read;

import com.google.common.collect.MapMaker;
import io.qfc.format.expression.RowPredicate;
import io.qfc.plugin.expression.ExpressionCompiler;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/// Compiles the dynamic filters of one scan to predicates over its table's fields, each once. Thread-safe.
public final class DynamicFilterCompiler
{
    private final ExpressionCompiler compiler;
    /// By the identity of the domain, since one may have tens of thousands of values to hash.
    private final ConcurrentMap<Domain, ConcurrentMap<ColumnHandle, RowPredicate>> compiled = new MapMaker().weakKeys().makeMap();

    DynamicFilterCompiler(ExpressionCompiler compiler)
    {
        this.compiler = compiler;
    }

    public RowPredicate compile(TupleDomain<ColumnHandle> filters)
    {
        if (filters.isNone()) {
            return RowPredicate.FALSE;
        }
        return RowPredicate.and(filters.getDomains().orElseThrow().entrySet().stream().map(entry -> compile(entry.getKey(), entry.getValue())).toList());
    }

    RowPredicate compile(ColumnHandle column, Domain domain)
    {
        return compiled.computeIfAbsent(domain, _ -> new ConcurrentHashMap<>())
                .computeIfAbsent(column, _ -> compiler.compile(TupleDomain.withColumnDomains(Map.of((QfcColumnHandle) column, domain))));
    }
}
