package io.qfc.plugin.plan;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Streams;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.TupleDomain;

import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

/// An equi-join that extends each row of a scan with the rows of a dimension that have its keys.
///
/// @param outer whether a row without a match is kept, with nulls for the dimension's columns
/// @param keys over the scan and its earlier joins; one for each of the dimension's, and of the same type
public record Join(boolean outer, List<QfcColumnHandle.FromFields> keys, Dimension dimension)
{
    public Join
    {
        keys = ImmutableList.copyOf(keys);
        checkArgument(!keys.isEmpty() && keys.size() == dimension.keys().size(), "a join needs keys in pairs");
    }

    /// What one of the dimension's columns becomes in the joined scan.
    ///
    /// @param position of this join among the scan's
    public QfcColumnHandle.Computed output(int position, QfcColumnHandle.FromFields column)
    {
        ScanExpression.Joined value = new ScanExpression.Joined(position, dimension.scan().table().name().getTableName(), column);
        return new QfcColumnHandle.Computed(value.name(), value);
    }

    /// What holds for those columns.
    TupleDomain<QfcColumnHandle> outputDomain(int position)
    {
        TupleDomain<QfcColumnHandle> domain = dimension.scan().outputDomain();
        if (domain.isNone()) {
            return outer ? TupleDomain.all() : domain;
        }
        return domain.<QfcColumnHandle>transformKeys(column -> output(position, (QfcColumnHandle.FromFields) column))
                .transformDomains((_, values) -> outer ? values.union(Domain.onlyNull(values.getType())) : values);
    }

    @Override
    public String toString()
    {
        String condition = Streams.zip(keys.stream(), dimension.keys().stream(), (key, other) -> key.name() + " = " + output(0, other).name()).collect(joining(" AND "));
        return " %sJOIN %s ON %s".formatted(outer ? "LEFT " : "", dimension, condition);
    }
}
