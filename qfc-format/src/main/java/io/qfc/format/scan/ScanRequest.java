package io.qfc.format.scan;

import com.google.common.collect.ImmutableList;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;

import java.util.List;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// What a scan returns.
///
/// @param columns the values of each row; a nested field that is named alone is read alone
/// @param filter true for every row that is returned
/// @param limit the scan ends after this many rows
public record ScanRequest(List<Expression> columns, RowPredicate filter, RowExclusions exclusions, long limit)
{
    public ScanRequest
    {
        columns = ImmutableList.copyOf(columns);
        requireNonNull(filter, "filter is null");
        requireNonNull(exclusions, "exclusions is null");
        checkArgument(limit >= 0, "limit is negative");
    }

    public static ScanRequest of(List<? extends Expression> columns)
    {
        return new ScanRequest(List.copyOf(columns), RowPredicate.TRUE, RowExclusions.NONE, Long.MAX_VALUE);
    }

    /// Every column of `schema`.
    public static ScanRequest of(Schema schema)
    {
        return of(IntStream.range(0, schema.size()).mapToObj(column -> new Expression.Reference(FieldPath.of(column), schema.field(column).storageType())).toList());
    }

    public ScanRequest withFilter(RowPredicate newFilter)
    {
        return new ScanRequest(columns, newFilter, exclusions, limit);
    }

    public ScanRequest withExclusions(RowExclusions newExclusions)
    {
        return new ScanRequest(columns, filter, newExclusions, limit);
    }

    public ScanRequest withLimit(long newLimit)
    {
        return new ScanRequest(columns, filter, exclusions, newLimit);
    }
}
