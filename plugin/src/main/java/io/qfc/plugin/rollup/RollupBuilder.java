package io.qfc.plugin.rollup;

import com.google.common.collect.Lists;
import io.airlift.slice.DynamicSliceOutput;
import io.airlift.slice.Slice;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.GroupingEquality;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.compute.aggregate.GroupTable;
import io.qfc.format.compute.aggregate.MeasureStates;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.ExpressionEvaluator;
import io.qfc.format.file.QfcWriter;
import io.qfc.format.file.WriterOptions;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.PartitionValues;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Groups the rows of one file for one rollup.
final class RollupBuilder
{
    private final BoundRollup rollup;
    private final List<PartitionField> keys;
    private final List<PartitionField> zonedKeys;
    private final List<Expression> arguments;
    private final ExpressionEvaluator evaluator;
    private final Aggregation aggregation;
    private final GroupTable groups;

    RollupBuilder(BoundRollup rollup)
    {
        this.rollup = rollup;
        this.keys = rollup.definition().keys();
        this.zonedKeys = keys.stream().filter(key -> rollup.formsRanges(key) && Zones.isZoned(rollup.source(key).type())).toList();
        this.arguments = rollup.measures().stream().flatMap(measure -> measure.arguments().stream()).distinct().toList();
        this.evaluator = new ExpressionEvaluator(arguments);

        // The input has the keys, then the zones, and then the arguments.
        List<DataType> types = new ArrayList<>();
        // SQL groups the two zeros together, and one instant in two zones, but a query may group by a function that tells them apart.
        keys.forEach(key -> types.add(GroupingEquality.bitwiseType(rollup.keyColumn(key).type())));
        zonedKeys.forEach(_ -> types.add(Zones.TYPE));
        int keyCount = types.size();
        arguments.forEach(argument -> types.add(argument.type()));

        List<Aggregate> aggregates = new ArrayList<>();
        for (BoundMeasure measure : rollup.measures()) {
            aggregates.add(new Aggregate(measure.function(), Lists.transform(measure.arguments(), argument -> keyCount + arguments.indexOf(argument))));
        }
        // Rows are counted only for the sake of an aggregate, and a rollup may declare none.
        aggregates.add(Aggregate.COUNT_ROWS);
        this.aggregation = new Aggregation(types, IntStream.range(0, keyCount).boxed().toList(), aggregates);
        this.groups = new GroupTable(aggregation);
    }

    BoundRollup rollup()
    {
        return rollup;
    }

    void add(RecordBatch rows)
    {
        List<ColumnArray> columns = new ArrayList<>();
        for (PartitionField key : keys) {
            Expression.Reference source = rollup.source(key);
            ColumnArray values = rows.field(source.path());
            columns.add(key.transform() == PartitionField.Transform.IDENTITY ? values : PartitionValues.of(key, source.type(), values));
        }
        for (PartitionField key : zonedKeys) {
            Expression.Reference source = rollup.source(key);
            columns.add(Zones.of(source.type(), rows.field(source.path())));
        }
        ExpressionEvaluator.Batch values = evaluator.startBatch(rows::field, rows.rowCount());
        IntStream.range(0, arguments.size()).mapToObj(values::evaluate).forEach(columns::add);
        groups.add(new RecordBatch(rows.rowCount(), columns));
    }

    int groupCount()
    {
        return groups.groupCount();
    }

    long retainedBytes()
    {
        return groups.retainedBytes() + evaluator.retainedBytes();
    }

    /// The file of groups.
    Slice build()
            throws IOException
    {
        RecordBatch state = groups.exportState();
        List<ColumnArray> columns = new ArrayList<>(List.of(MeasureStates.rowCounts(aggregation, state)));
        columns.addAll(state.columns().subList(0, keys.size()));
        MeasureStates.split(aggregation, state).subList(0, rollup.measures().size()).forEach(columns::addAll);

        DynamicSliceOutput output = new DynamicSliceOutput(0);
        QfcWriter writer = QfcWriter.create(output, rollup.groupSchema(), WriterOptions.defaults());
        writer.write(new RecordBatch(state.rowCount(), columns));
        writer.finish();
        return output.slice();
    }
}
