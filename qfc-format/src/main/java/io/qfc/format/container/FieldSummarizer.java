package io.qfc.format.container;

import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

import static com.google.common.collect.ImmutableMap.toImmutableMap;

/// Measures every column and struct member of the batches that it is given.
public final class FieldSummarizer
{
    private final Map<FieldPath, Measured> fields = new LinkedHashMap<>();

    public FieldSummarizer(Schema schema)
    {
        for (int column = 0; column < schema.size(); column++) {
            DataType type = schema.field(column).storageType();
            FieldPath.of(column).withDescendants(type).forEach(path -> fields.put(path, new Measured(path.typeWithin(type))));
        }
    }

    public void add(RecordBatch batch)
    {
        fields.forEach((path, measured) -> measured.add(batch.field(path)));
    }

    /// The summaries, with each column followed by its members.
    public Map<FieldPath, FieldSummary> build()
    {
        return fields.entrySet().stream().collect(toImmutableMap(Map.Entry::getKey, entry -> entry.getValue().build()));
    }

    public long retainedBytes()
    {
        return fields.values().stream().flatMap(measured -> measured.distinct.stream()).mapToLong(DistinctSketch.Builder::retainedBytes).sum();
    }

    private static final class Measured
    {
        private final DataType type;
        private final Optional<DistinctSketch.Builder> distinct;
        private ColumnStatistics statistics = ColumnStatistics.EMPTY;

        Measured(DataType type)
        {
            this.type = type;
            this.distinct = ValueOrder.of(type).map(_ -> new DistinctSketch.Builder(type));
        }

        void add(ColumnArray array)
        {
            statistics = statistics.merge(type, ColumnStatistics.of(type, array));
            distinct.ifPresent(builder -> builder.add(array));
        }

        FieldSummary build()
        {
            return new FieldSummary(statistics, distinct.map(DistinctSketch.Builder::build));
        }
    }
}
