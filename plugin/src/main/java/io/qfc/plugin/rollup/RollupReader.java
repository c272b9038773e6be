package io.qfc.plugin.rollup;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.array.Scalar;
import io.qfc.format.compute.aggregate.Aggregate;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.compute.aggregate.Aggregation;
import io.qfc.format.compute.aggregate.Count;
import io.qfc.format.compute.aggregate.GroupTable;
import io.qfc.format.compute.aggregate.MeasureStates;
import io.qfc.format.compute.aggregate.MinMax;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.file.QfcFile;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.plugin.expression.FileExpressions;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static io.qfc.plugin.expression.FileExpressions.widen;
import static java.util.Objects.requireNonNull;

/// Answers a query from the rollup of one file, all but for its [edges][#edgeFilter]. For use by one thread.
///
/// The query's own expressions run on the file of groups. Where they read the source of a bucketed key, they get the least
/// value that it has in the group, which is as good as any other outside the edges.
public final class RollupReader
{
    private final RollupQuery query;
    /// The rollup in the file's types, which may be narrower than the query's.
    private final BoundRollup stored;
    private final ByteSource source;
    private final QfcFile groups;
    private final List<Edges> edges;

    /// @param schema of the data file
    /// @param source the file of groups
    public RollupReader(RollupQuery query, FileSchema schema, ByteSource source)
            throws IOException
    {
        this.query = query;
        this.stored = query.rollup().storedAs(schema).orElseThrow();
        this.source = source;
        this.groups = QfcFile.open(source);
        checkColumns();
        this.edges = query.bucketedKeys().stream()
                .map(key -> Edges.find(query, key, readBuckets(key)))
                .filter(found -> !found.ranges().isEmpty())
                .toList();
    }

    private void checkColumns()
    {
        Function<Schema, List<PhysicalType>> types = schema -> schema.fields().stream().map(field -> field.storageType().physicalType()).toList();
        if (!types.apply(groups.schema()).equals(types.apply(stored.groupSchema()))) {
            throw corrupt("it does not have the columns of its definition").in(source.name());
        }
    }

    private List<Edges.Bucket> readBuckets(PartitionField key)
    {
        DataType type = query.rollup().source(key).type();
        Expression bucket = stored.keyColumn(key);
        GroupTable buckets = new GroupTable(new Aggregation(
                List.of(bucket.type(), Zones.TYPE, type, type),
                List.of(0, 1),
                List.of(Aggregate.of(MinMax.min(type), 2), Aggregate.of(MinMax.max(type), 3))));
        ScanRequest request = ScanRequest.of(List.of(bucket, widen(stored.leastColumn(key), type), widen(stored.greatestColumn(key), type)));
        groups.scan(source, request).forEach(batch -> buckets.add(RecordBatch.of(batch.column(0), Zones.of(type, batch.column(1)), batch.column(1), batch.column(2))));

        List<Edges.Bucket> found = new ArrayList<>();
        buckets.results().forEachRemaining(batch -> {
            for (int row = 0; row < batch.rowCount(); row++) {
                // No query can tell one null from another.
                Scalar value = batch.column(0).scalar(row);
                if (value != null) {
                    found.add(new Edges.Bucket(value, requireNonNull(batch.column(2).scalar(row)), requireNonNull(batch.column(3).scalar(row))));
                }
            }
        });
        return found;
    }

    /// The rows that the rollup does not answer for, over the table's fields. Empty if there are none.
    public Optional<RowPredicate> edgeFilter()
    {
        if (edges.size() <= 1) {
            return edges.stream().map(Edges::inside).findFirst();
        }
        return Optional.of(new RowPredicate.Or(Lists.transform(edges, Edges::inside)));
    }

    public long groupCount()
    {
        return groups.rowCount();
    }

    public long retainedBytes()
    {
        return source.length();
    }

    /// Hands over the query's partial state for all the other rows, a batch at a time.
    ///
    /// @param consumer returns whether to go on
    /// @return its last answer
    public boolean read(Predicate<RecordBatch> consumer)
    {
        // The scan returns the count of rows, the keys, and then the state or the arguments of each aggregate.
        List<Expression> columns = new ArrayList<>(List.of(new Expression.Reference(FieldPath.of(BoundRollup.ROW_COUNT_COLUMN), DataType.Primitive.INT64)));
        query.aggregation().keys().forEach(key -> columns.add(key.substitute(this::groupValue)));
        List<List<Expression>> aggregateColumns = IntStream.range(0, aggregation().aggregates().size()).mapToObj(this::columnsOf).toList();
        aggregateColumns.forEach(columns::addAll);
        RowPredicate filter = RowPredicate.and(Stream.concat(Stream.of(query.filter()), edges.stream().map(Edges::outside)).toList());

        RangeScan scan = groups.scan(source, ScanRequest.of(columns).withFilter(filter.substitute(this::groupValue)));
        boolean wanted = true;
        while (wanted && !scan.isFinished()) {
            wanted = scan.next().map(batch -> consumer.test(toState(batch.load(), aggregateColumns))).orElse(true);
        }
        return wanted;
    }

    private List<Expression> columnsOf(int position)
    {
        OptionalInt measure = query.measureOf(position);
        Aggregate aggregate = aggregation().aggregates().get(position);
        if (measure.isEmpty()) {
            return query.arguments(aggregate).stream().map(argument -> argument.substitute(this::groupValue)).toList();
        }
        // A count needs only the first of a measure's columns.
        return Streams.zip(stored.stateColumns(measure.orElseThrow()).stream(), MeasureStates.types(aggregate.function()).stream(), FileExpressions::widen).toList();
    }

    private RecordBatch toState(RecordBatch batch, List<List<Expression>> aggregateColumns)
    {
        ColumnArray rowCounts = batch.column(0);
        int next = 1 + aggregation().keys().size();
        List<ColumnArray> keys = batch.columns().subList(1, next);
        List<List<ColumnArray>> states = new ArrayList<>();
        for (int position = 0; position < aggregateColumns.size(); position++) {
            List<ColumnArray> columns = batch.columns().subList(next, next + aggregateColumns.get(position).size());
            next += columns.size();
            states.add(query.measureOf(position).isPresent() ? columns : stateOfGroupValues(aggregation().aggregates().get(position).function(), columns, rowCounts));
        }
        return MeasureStates.assemble(aggregation(), keys, rowCounts, states);
    }

    private static List<ColumnArray> stateOfGroupValues(AggregateFunction function, List<ColumnArray> arguments, ColumnArray rowCounts)
    {
        if (function.equals(Count.ROWS)) {
            return List.of(ColumnArrays.constant(DataType.Primitive.INT64, Scalar.of(0), rowCounts.length()));
        }
        return MeasureStates.ofRepeatedRows(function, new RecordBatch(rowCounts.length(), arguments), ((LongArray) rowCounts.flatten()).values());
    }

    /// What stands for one of the table's fields in the file of groups.
    private Expression groupValue(Expression.Reference field)
    {
        PartitionField key = query.keyOf(field.path()).orElseThrow();
        return widen(stored.formsRanges(key) ? stored.leastColumn(key) : stored.keyColumn(key), field.type());
    }

    private Aggregation aggregation()
    {
        return query.aggregation().aggregation();
    }
}
