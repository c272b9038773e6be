package io.qfc.format.container;

import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// What a whole file holds in one column or struct member.
public record FieldSummary(ColumnStatistics statistics, Optional<DistinctSketch> distinctSketch)
{
    public FieldSummary
    {
        requireNonNull(statistics, "statistics is null");
        requireNonNull(distinctSketch, "distinctSketch is null");
    }
}
