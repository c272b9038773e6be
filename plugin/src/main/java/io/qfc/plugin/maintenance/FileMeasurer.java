package io.qfc.plugin.maintenance;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.inject.Inject;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.container.FieldSummarizer;
import io.qfc.format.container.FieldSummary;
import io.qfc.format.expression.Expression;
import io.qfc.format.file.QfcFile;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.storage.ByteSources;
import io.trino.spi.security.ConnectorIdentity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Finds all the statistics of one data file. It takes them from the footer, and scans only the
/// columns of which that says too little. Deleted rows count, as they do when a file is written.
final class FileMeasurer
{
    private final ByteSources sources;

    @Inject
    FileMeasurer(ByteSources sources)
    {
        this.sources = sources;
    }

    FileBatch measure(ConnectorIdentity identity, TableDirectory directory, DataFile file)
    {
        String location = directory.location(file.name());
        Map<Integer, FieldSummary> fields = Failures.call("analyze " + location, () -> {
            try (ByteSource source = sources.open(identity, location, file.sizeBytes(), directory::checkNotRemoved)) {
                return summarize(QfcFile.open(source, OptionalInt.of(file.footerBytes())), source, file);
            }
        });
        Map<Integer, DistinctSketch> sketches = new HashMap<>();
        fields.forEach((id, field) -> field.distinctSketch().ifPresent(sketch -> sketches.put(id, sketch)));
        // Sketched even if no field can have a sketch, since nothing more is to be learnt
        DataFile measured = file.withStatistics(Maps.transformValues(fields, FieldSummary::statistics)).with(true, file.deletionVector());
        return new FileBatch(List.of(measured), new Sketches(sketches));
    }

    private static Map<Integer, FieldSummary> summarize(QfcFile footer, ByteSource source, DataFile file)
    {
        FileSchema schema = file.schema();
        List<DataType> types = footer.schema().fields().stream().map(Field::storageType).toList();
        if (footer.rowCount() != file.rowCount() || !types.equals(Lists.transform(schema.columns(), FileSchema.FileColumn::type))) {
            throw corrupt("the file's rows or columns are not those that the table recorded").in(footer.name());
        }
        Map<Integer, FieldSummary> fields = new HashMap<>();
        Set<Integer> incomplete = new TreeSet<>();
        for (FileSchema.Located field : schema.fields()) {
            FieldSummary summary = new FieldSummary(footer.statistics(field.path()), footer.distinctSketch(field.path()));
            fields.put(field.ids().id(), summary);
            if (!isComplete(field.type(), summary)) {
                incomplete.add(field.path().column());
            }
        }
        if (!incomplete.isEmpty()) {
            List<Integer> columns = List.copyOf(incomplete);
            scan(footer, source, columns).forEach((path, summary) -> {
                List<Integer> positions = new ArrayList<>(path.positions());
                positions.set(0, columns.get(path.column()));
                fields.put(schema.idAt(new FieldPath(positions)), summary);
            });
        }
        return fields;
    }

    /// Whoever sketched a field's values has also measured everything else about them.
    private static boolean isComplete(DataType type, FieldSummary field)
    {
        ColumnStatistics statistics = field.statistics();
        return statistics.isAllNull() || (ValueOrder.of(type).isPresent() ? field.distinctSketch().isPresent() : statistics.nullCount().exactValue().isPresent());
    }

    /// The summaries have paths among `columns`.
    private static Map<FieldPath, FieldSummary> scan(QfcFile footer, ByteSource source, List<Integer> columns)
    {
        FieldSummarizer summarizer = new FieldSummarizer(Schema.of(columns.stream().map(footer::column).toList()));
        RangeScan scan = footer.scan(source, ScanRequest.of(columns.stream().map(column -> new Expression.Reference(FieldPath.of(column), footer.column(column).storageType())).toList()));
        while (!scan.isFinished()) {
            scan.next().ifPresent(batch -> summarizer.add(batch.load()));
        }
        return summarizer.build();
    }
}
