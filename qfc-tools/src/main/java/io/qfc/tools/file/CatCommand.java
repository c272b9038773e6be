package io.qfc.tools.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.primitives.Longs;
import io.qfc.format.array.RecordBatch;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.expression.Expression;
import io.qfc.format.file.QfcFile;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.ColumnReference;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.tools.console.CommandException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

@Command(
        name = "cat",
        description = {
                "Print the rows of a .qfc file.",
                "Values look as they do in Trino. A table's data file still holds the rows that were deleted since it was written.",
        })
public final class CatCommand
        extends FileCommand
{
    /// A comma that is followed by an even number of double quotes, and so is not within a quoted name.
    private static final String UNQUOTED_COMMA = ",(?=[^\"]*+(?:\"[^\"]*+\"[^\"]*+)*+$)";

    @Parameters(paramLabel = "FILE", description = "A file of either version.")
    Path path = Path.of("");

    @Option(names = {"-c", "--columns"},
            paramLabel = "COLUMN",
            split = UNQUOTED_COMMA,
            splitSynopsisLabel = ",",
            converter = Reference.class,
            description = "The columns to print, in this order; all by default. Each is a name, table.name, $value for the value of a time series, or *. Put a name with a dot or comma in double quotes.")
    List<ColumnReference> references = new ArrayList<>();

    @Option(names = {"-n", "--limit"}, paramLabel = "ROWS", converter = RowCount.class, description = "Print only the first rows.")
    long limit = Long.MAX_VALUE;

    @Option(names = {"-f", "--format"}, paramLabel = "FORMAT", description = "table (the default), csv, or jsonl for JSON Lines.")
    RowFormat format = RowFormat.TABLE;

    @Option(names = "--raw", description = "In CSV, keep text exactly. By default control characters are escaped and formulas get a leading apostrophe, so that data cannot drive a terminal or a spreadsheet.")
    boolean raw;

    public CatCommand()
    {
        this(standardOutput());
    }

    CatCommand(OutputStream output)
    {
        super(output);
    }

    @Override
    boolean run(Writer out)
            throws IOException
    {
        try (ByteSource source = open(path)) {
            QfcFile file = QfcFile.open(source);
            Schema schema = file.schema();
            List<Integer> positions = references.isEmpty()
                    ? IntStream.range(0, schema.size()).boxed().toList()
                    : references.stream().flatMap(reference -> bind(reference, schema).stream()).toList();
            List<Field> fields = positions.stream().map(schema::field).toList();
            ScanRequest request = ScanRequest.of(positions.stream().map(position -> new Expression.Reference(FieldPath.of(position), schema.field(position).storageType())).toList());

            RowFormat.Printer printer = format.open(fields.stream().map(Field::name).toList(), out, raw);
            RangeScan scan = file.scan(source, request.withLimit(limit));
            while (!scan.isFinished()) {
                Optional<RecordBatch> batch = scan.next().map(ScanBatch::load);
                for (int row = 0; batch.isPresent() && row < batch.orElseThrow().rowCount(); row++) {
                    printer.print(values(fields, batch.orElseThrow(), row));
                }
            }
            printer.finish();
            return true;
        }
    }

    private List<Integer> bind(ColumnReference reference, Schema schema)
    {
        List<Integer> positions = reference.find(schema);
        if (positions.isEmpty()) {
            throw new CommandException("%s has no column %s; it has %s".formatted(path, reference, schema.fields().stream().map(Field::name).toList()));
        }
        return positions;
    }

    private List<JsonNode> values(List<Field> fields, RecordBatch batch, int row)
    {
        List<JsonNode> values = new ArrayList<>(fields.size());
        for (Field field : fields) {
            try {
                values.add(Values.toJson(field.storageType(), batch.column(values.size()), row));
            }
            catch (FormatException e) {
                throw e.in("%s, column %s".formatted(path, field.name()));
            }
        }
        return values;
    }

    static final class Reference
            implements ITypeConverter<ColumnReference>
    {
        @Override
        public ColumnReference convert(String text)
        {
            try {
                return ColumnReference.parse(text);
            }
            catch (IllegalArgumentException e) {
                throw new TypeConversionException(String.valueOf(e.getMessage()));
            }
        }
    }

    static final class RowCount
            implements ITypeConverter<Long>
    {
        @Override
        public Long convert(String text)
        {
            Long rows = Longs.tryParse(text);
            if (rows == null || rows < 0) {
                throw new TypeConversionException("'%s' is not a number of rows".formatted(text));
            }
            return rows;
        }
    }
}
