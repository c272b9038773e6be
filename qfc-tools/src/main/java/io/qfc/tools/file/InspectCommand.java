package io.qfc.tools.file;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.container.StoredRollup;
import io.qfc.format.file.ColumnStorage;
import io.qfc.format.file.QfcFile;
import io.qfc.format.layout.LayoutPrinter;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.schema.SchemaJson;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;
import io.qfc.tools.console.Escapes;
import io.qfc.tools.console.TextTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

import static java.util.stream.Collectors.joining;

@Command(
        name = "inspect",
        description = {
                "Describe a .qfc file.",
                "Shows its schema, the size, encodings and statistics of each column, and its layout tree.",
        })
public final class InspectCommand
        extends FileCommand
{
    @Parameters(paramLabel = "FILE", description = "A file of either version.")
    Path path = Path.of("");

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Option(names = "--no-layout", description = "Leave out the layout tree, which has a line for each chunk.")
    boolean noLayout;

    public InspectCommand()
    {
        this(standardOutput());
    }

    InspectCommand(OutputStream output)
    {
        super(output);
    }

    @Override
    boolean run(Writer out)
            throws IOException
    {
        try (ByteSource source = open(path)) {
            QfcFile file = QfcFile.open(source);
            List<ColumnStorage> storage = ColumnStorage.of(file, source);
            List<ObjectNode> columns = IntStream.range(0, file.columnCount()).mapToObj(column -> describe(file, column, storage.get(column))).toList();
            List<ObjectNode> rollups = new ArrayList<>();
            for (StoredRollup rollup : file.rollups()) {
                rollups.add(describe(file, rollup, source));
            }
            if (json) {
                out.write(Escapes.lines(toJson(file, source, columns, rollups).toPrettyString()) + "\n");
            }
            else {
                for (String line : toText(file, source, columns, rollups)) {
                    out.write(line + "\n");
                }
            }
            return true;
        }
    }

    private static ObjectNode describe(QfcFile file, int position, ColumnStorage storage)
    {
        Field field = file.column(position);
        FieldPath column = FieldPath.of(position);
        ObjectNode description = JsonNodeFactory.instance.objectNode()
                .put("name", field.name())
                .put("type", field.type().toString())
                .put("bytes", storage.bytes());
        storage.encodings().forEach(description.putObject("encodings")::put);
        ColumnStatistics statistics = file.statistics(column);
        statistics.nullCount().exactValue().ifPresent(nulls -> description.put("nulls", nulls));
        try {
            putBound(description, "min", field.storageType(), statistics.min());
            putBound(description, "max", field.storageType(), statistics.max());
            file.distinctSketch(column).ifPresent(sketch -> description.put("distinct_estimate", Math.round(sketch.estimate())));
        }
        catch (FormatException e) {
            throw e.in("%s, column %s".formatted(file.name(), field.name()));
        }
        file.distinctUpperBound(column).ifPresent(count -> description.put("distinct_bound", count));
        return description;
    }

    private static ObjectNode describe(QfcFile file, StoredRollup rollup, ByteSource source)
            throws IOException
    {
        QfcFile groups = QfcFile.open(file.readRollup(rollup, file.segments(source, SegmentCache.NONE)));
        ObjectNode description = JsonNodeFactory.instance.objectNode()
                .put("id", "%016x".formatted(rollup.id()))
                .put("rows", groups.rowCount())
                .put("bytes", file.segment(rollup.segment()).length());
        return description.set("schema", SchemaJson.toJson(groups.schema()));
    }

    private static void putBound(ObjectNode description, String name, DataType type, Statistic<Scalar> bound)
    {
        bound.boundValue().ifPresent(value -> description.set(bound.exactValue().isPresent() ? name : name + "_bound", Values.toJson(type, ColumnArrays.constant(type, value, 1), 0)));
    }

    private ObjectNode toJson(QfcFile file, ByteSource source, List<ObjectNode> columns, List<ObjectNode> rollups)
    {
        ObjectNode report = JsonNodeFactory.instance.objectNode()
                .put("file", file.name())
                .put("version", file.version().number())
                .put("rows", file.rowCount())
                .put("bytes", file.sizeBytes())
                .put("footer_bytes", file.footerBytes())
                .put("segments", file.segmentCount());
        report.set("schema", SchemaJson.toJson(file.schema()));
        report.putArray("columns").addAll(columns);
        if (!rollups.isEmpty()) {
            report.putArray("rollups").addAll(rollups);
        }
        if (!noLayout) {
            LayoutJson layout = new LayoutJson(file);
            file.newScan().walk(file.segments(source, SegmentCache.NONE), layout);
            report.set("layout", layout.root());
        }
        return report;
    }

    private List<String> toText(QfcFile file, ByteSource source, List<ObjectNode> columns, List<ObjectNode> rollups)
    {
        Schema schema = file.schema();
        List<String> lines = new ArrayList<>();
        lines.add(Escapes.line("%s: version %s, %s rows, %s bytes (footer %s), %s segments"
                .formatted(file.name(), file.version().number(), file.rowCount(), file.sizeBytes(), file.footerBytes(), file.segmentCount())));
        schema.timeIndex().ifPresent(position -> lines.add(Escapes.line("Time index: " + schema.field(position).name())));
        schema.uniqueKeys().forEach(key -> lines.add(Escapes.line("Unique key: " + key.stream().map(position -> schema.field(position).name()).collect(joining(", ")))));

        TextTable table = new TextTable(List.of("column", "type", "bytes", "nulls", "distinct", "min", "max", "encodings"));
        for (int position = 0; position < columns.size(); position++) {
            ObjectNode column = columns.get(position);
            Field field = schema.field(position);
            table.addRow(List.of(
                    field.table().map(qualifier -> qualifier + ".").orElse("") + field.name(),
                    field.type() + (field.nullable() ? "" : " not null"),
                    cell(column, "bytes", ""),
                    cell(column, "nulls", ""),
                    cell(column, "distinct_estimate", "~") + cell(column, "distinct_bound", "<= "),
                    cell(column, "min", "") + cell(column, "min_bound", ">= "),
                    cell(column, "max", "") + cell(column, "max_bound", "<= "),
                    column.get("encodings").propertyStream().map(encoding -> encoding.getValue() + " x " + encoding.getKey()).collect(joining("; "))));
        }
        lines.add("\n" + table);
        for (ObjectNode rollup : rollups) {
            String contents = rollup.get("schema").findValuesAsText("name").stream().distinct().collect(joining(", "));
            lines.add("\n" + Escapes.line("Rollup %s: %s rows, %s bytes, of %s".formatted(rollup.get("id").asText(), rollup.get("rows"), rollup.get("bytes"), contents)));
        }
        if (!noLayout) {
            lines.add("");
            file.newScan().walk(file.segments(source, SegmentCache.NONE), new LayoutPrinter(id -> file.segment(id).length(), line -> lines.add(Escapes.line(line))));
        }
        return lines;
    }

    private static String cell(ObjectNode column, String key, String prefix)
    {
        return column.has(key) ? prefix + Values.toText(column.get(key)) : "";
    }
}
