package io.qfc.plugin.rollup;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.qfc.format.compute.aggregate.MeasureStates;
import io.qfc.format.expression.Expression;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.PhysicalType;
import io.qfc.format.schema.Schema;
import io.qfc.format.summary.SummaryMerge;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.definition.Rollup;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileRollup;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/// A rollup in the types of one schema, which says what its file of groups holds:
///
/// ```text
/// columns = int64 rowCount | a column for each key | the state of each measure, as MeasureStates has it
/// ```
/// The declared measures are followed by the minimum and the maximum of each key that [forms ranges][#formsRanges].
public final class BoundRollup
{
    static final int ROW_COUNT_COLUMN = 0;

    private final Rollup definition;
    private final long id;
    private final TableDefinition table;
    private final FileSchema schema;
    private final List<BoundMeasure> measures;
    /// This rollup in the schemas of older files. It is empty for a schema whose state no longer holds.
    private final Map<FileSchema, Optional<BoundRollup>> inFileSchemas = new ConcurrentHashMap<>();

    private BoundRollup(Rollup definition, TableDefinition table, FileSchema schema, List<BoundMeasure> measures)
    {
        this.definition = definition;
        this.id = definition.id();
        this.table = table;
        this.schema = schema;
        this.measures = ImmutableList.copyOf(measures);
    }

    /// The table's rollups, apart from any that a newer version has declared with a function unknown here.
    public static List<BoundRollup> declaredBy(TableDefinition table)
    {
        return Rollup.declaredBy(table).stream().flatMap(rollup -> bind(rollup, table).stream()).toList();
    }

    public static Optional<BoundRollup> bind(Rollup rollup, TableDefinition table)
    {
        return bind(rollup, table, table.fileSchema());
    }

    private static Optional<BoundRollup> bind(Rollup rollup, TableDefinition table, FileSchema schema)
    {
        Set<Rollup.Measure> stored = new LinkedHashSet<>(rollup.measures());
        for (PartitionField key : rollup.keys()) {
            if (formsRanges(key, schema)) {
                stored.add(least(key));
                stored.add(greatest(key));
            }
        }
        List<BoundMeasure> measures = stored.stream().flatMap(measure -> BoundMeasure.bind(measure, table, schema).stream()).toList();
        return measures.size() == stored.size() ? Optional.of(new BoundRollup(rollup, table, schema, measures)) : Optional.empty();
    }

    /// Whether each value of the key stands for a range of its source. A prefix of text does not, since text need not be valid UTF-8.
    private static boolean formsRanges(PartitionField key, FileSchema schema)
    {
        return switch (key.transform()) {
            case YEAR, MONTH, DAY, HOUR -> true;
            case TRUNCATE -> schema.field(key.sourceId()).type().physicalType() != PhysicalType.BINARY;
            case IDENTITY, BUCKET, VOID -> false;
        };
    }

    boolean formsRanges(PartitionField key)
    {
        return formsRanges(key, schema);
    }

    private static Rollup.Measure least(PartitionField key)
    {
        return new Rollup.Measure("min", false, List.of(key.sourceId()));
    }

    private static Rollup.Measure greatest(PartitionField key)
    {
        return new Rollup.Measure("max", false, List.of(key.sourceId()));
    }

    public Rollup definition()
    {
        return definition;
    }

    public long id()
    {
        return id;
    }

    TableDefinition table()
    {
        return table;
    }

    List<BoundMeasure> measures()
    {
        return measures;
    }

    Expression.Reference source(PartitionField key)
    {
        return BoundMeasure.reference(schema, key.sourceId());
    }

    /// The file's rollup, if it can stand for the file's live rows.
    public Optional<FileRollup> usableIn(DataFile file)
    {
        return file.rollup(id).filter(stored -> stored.isStored() && file.deletionVector().isEmpty() && storedAs(file.schema()).isPresent());
    }

    /// Whether writing the file again would give it a rollup that it now lacks, as far as can be told without trying.
    public boolean isMissingFrom(DataFile file)
    {
        return file.rollup(id).map(stored -> stored.isStored() && storedAs(file.schema()).isEmpty()).orElse(true);
    }

    /// This rollup as a file of that schema has stored it, unless a widening since has made its state useless.
    Optional<BoundRollup> storedAs(FileSchema fileSchema)
    {
        if (fileSchema.equals(schema)) {
            return Optional.of(this);
        }
        return inFileSchemas.computeIfAbsent(fileSchema, _ -> bind(definition, table, fileSchema)
                .filter(stored -> Streams.zip(stored.measures.stream(), measures.stream(), BoundMeasure::survivesWideningTo).allMatch(survives -> survives)));
    }

    /// The columns of a measure have its SQL for their name.
    Schema groupSchema()
    {
        List<Field> fields = new ArrayList<>(List.of(Field.of("rows", DataType.Primitive.INT64)));
        for (PartitionField key : definition.keys()) {
            String source = table.fieldName(key.sourceId());
            String name = key.transform() == PartitionField.Transform.IDENTITY ? source : "%s(%s)".formatted(key.transform(), source);
            fields.add(Field.of(name, keyColumn(key).type()));
        }
        for (BoundMeasure measure : measures) {
            String name = measure.function().toSql(Lists.transform(measure.measure().arguments(), table::fieldName));
            List<DataType> types = MeasureStates.types(measure.function());
            fields.add(Field.of(name, types.getFirst()));
            for (DataType type : types.subList(1, types.size())) {
                fields.add(measure.function() instanceof SummaryMerge merge ? Field.of(name, merge.type()) : Field.of(name, type));
            }
        }
        return Schema.of(fields);
    }

    Expression.Reference keyColumn(PartitionField key)
    {
        return new Expression.Reference(FieldPath.of(1 + definition.keys().indexOf(key)), key.resultType(source(key).type()));
    }

    List<Expression.Reference> stateColumns(int measure)
    {
        int first = 1 + definition.keys().size() + measures.subList(0, measure).stream().mapToInt(earlier -> MeasureStates.types(earlier.function()).size()).sum();
        List<DataType> types = MeasureStates.types(measures.get(measure).function());
        return IntStream.range(0, types.size()).mapToObj(column -> new Expression.Reference(FieldPath.of(first + column), types.get(column))).toList();
    }

    /// The least value that the source of a key that forms ranges has in each group.
    Expression.Reference leastColumn(PartitionField key)
    {
        return valueColumn(least(key));
    }

    Expression.Reference greatestColumn(PartitionField key)
    {
        return valueColumn(greatest(key));
    }

    private Expression.Reference valueColumn(Rollup.Measure extreme)
    {
        return stateColumns(Iterables.indexOf(measures, measure -> measure.measure().equals(extreme))).getLast();
    }
}
