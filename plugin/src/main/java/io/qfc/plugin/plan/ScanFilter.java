package io.qfc.plugin.plan;

import com.google.common.collect.ImmutableSet;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.Type;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/// What is true of every row that a scan returns.
///
/// @param conditions the conjuncts that cannot be written as a range of one column
public record ScanFilter(TupleDomain<QfcColumnHandle> domain, List<ScanExpression> conditions)
{
    public static final ScanFilter ALL = new ScanFilter(TupleDomain.all(), List.of());

    public ScanFilter
    {
        requireNonNull(domain, "domain is null");
        conditions = ImmutableSet.copyOf(conditions).asList();
    }

    public ScanFilter and(ScanFilter other)
    {
        return new ScanFilter(domain.intersect(other.domain), Stream.concat(conditions.stream(), other.conditions.stream()).toList());
    }

    public ScanFilter without(ProvenTerms proven)
    {
        return new ScanFilter(
                domain.filter((column, _) -> !proven.columns().contains(column)),
                IntStream.range(0, conditions.size()).filter(position -> !proven.conditions().contains(position)).mapToObj(conditions::get).toList());
    }

    public long retainedBytes()
    {
        return domain.getRetainedSizeInBytes(_ -> 0) + conditions.stream().mapToLong(ScanExpression::retainedBytes).sum();
    }

    /// The values that `$path` may have.
    public Domain paths()
    {
        Type type = QfcColumnHandle.PATH.type();
        return domain.getDomains().map(byColumn -> byColumn.getOrDefault(QfcColumnHandle.PATH, Domain.all(type))).orElseGet(() -> Domain.none(type));
    }

    /// A WHERE clause with a space before it, or nothing.
    String format(TableDefinition table)
    {
        List<String> conjuncts = new ArrayList<>();
        domain.getDomains().ifPresentOrElse(
                byColumn -> byColumn.forEach((column, values) -> conjuncts.add(SqlText.membership(column.name(), values))),
                () -> conjuncts.add("false"));
        ExpressionFormatter formatter = new ExpressionFormatter(table);
        conditions.forEach(condition -> conjuncts.add(formatter.format(condition)));
        return conjuncts.isEmpty() ? "" : " WHERE " + String.join(" AND ", conjuncts);
    }
}
