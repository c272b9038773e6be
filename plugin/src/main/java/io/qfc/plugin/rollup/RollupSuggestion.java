package io.qfc.plugin.rollup;

import com.google.common.collect.Lists;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.PartitionValues;
import io.qfc.metastore.definition.Rollup;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.expression.CompiledAggregation;
import io.qfc.plugin.plan.AggregateCall;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;

/// Finds a rollup that would answer an aggregation.
public final class RollupSuggestion
{
    /// The coarsest first. Months are left out, since the next range that a dashboard asks for would cut them.
    private static final List<PartitionField.Transform> TIME_GRAINS = List.of(PartitionField.Transform.DAY, PartitionField.Transform.HOUR);
    /// A range of time may cut its first and its last bucket, but a grain that the query cuts more often is too coarse.
    private static final double MAX_EDGE_SHARE = 0.5;

    private RollupSuggestion() {}

    /// @param statistics of the whole table, by field id
    public static Optional<Rollup> find(TableDefinition table, List<AggregateCall> calls, CompiledAggregation aggregation, RowPredicate filter, IntFunction<ColumnStatistics> statistics)
    {
        Set<Rollup.Measure> measures = new LinkedHashSet<>();
        Set<FieldPath> keyFields = new LinkedHashSet<>();
        aggregation.keys().forEach(key -> keyFields.addAll(key.fields()));
        keyFields.addAll(filter.fields());
        for (int position = 0; position < calls.size(); position++) {
            List<Expression> arguments = Lists.transform(aggregation.aggregation().aggregates().get(position).arguments(), aggregation.inputs()::get);
            toMeasure(table, calls.get(position), arguments).ifPresentOrElse(measures::add, () -> arguments.forEach(argument -> keyFields.addAll(argument.fields())));
        }
        if (!keyFields.stream().allMatch(path -> PartitionValues.supports(PartitionField.Transform.IDENTITY, typeOf(table, path)))) {
            return Optional.empty();
        }
        return TIME_GRAINS.stream()
                .map(grain -> new Rollup(keyFields.stream().map(path -> toKey(table, path, grain)).toList(), List.copyOf(measures)))
                .filter(rollup -> BoundRollup.bind(rollup, table)
                        .flatMap(bound -> RollupQuery.of(bound, aggregation, filter))
                        .filter(query -> new EdgeEstimator(query).edgeShare(statistics) <= MAX_EDGE_SHARE)
                        .isPresent())
                .findFirst();
    }

    /// Empty unless the arguments are plain fields, or those casts of them that a measure would add itself.
    private static Optional<Rollup.Measure> toMeasure(TableDefinition table, AggregateCall call, List<Expression> arguments)
    {
        List<Integer> fieldIds = arguments.stream().flatMap(argument -> argument.fields().stream()).map(table.fileSchema()::idAt).toList();
        return BoundMeasure.bind(new Rollup.Measure(call.function(), call.distinct(), fieldIds), table, table.fileSchema())
                .filter(bound -> bound.arguments().equals(arguments))
                .map(BoundMeasure::measure);
    }

    private static PartitionField toKey(TableDefinition table, FieldPath path, PartitionField.Transform grain)
    {
        return PartitionField.of(table.fileSchema().idAt(path), typeOf(table, path) instanceof DataType.Timestamp ? grain : PartitionField.Transform.IDENTITY);
    }

    private static DataType typeOf(TableDefinition table, FieldPath path)
    {
        return table.fileSchema().fieldAt(path).type();
    }
}
