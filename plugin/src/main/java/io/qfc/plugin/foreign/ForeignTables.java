package io.qfc.plugin.foreign;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.inject.Inject;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.foreign.parquet.ParquetPageReader;
import io.qfc.plugin.foreign.text.FileCompression;
import io.qfc.plugin.foreign.text.TextLayout;
import io.qfc.plugin.foreign.text.TextOptions;
import io.qfc.plugin.foreign.text.TextSampler;
import io.qfc.plugin.foreign.value.BadValueException;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.foreign.value.Spelling;
import io.qfc.plugin.foreign.value.TypeUnion;
import io.qfc.plugin.storage.ByteSources;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Gatherers;

import static io.qfc.plugin.error.QfcErrorCode.QFC_BAD_INPUT;
import static io.trino.spi.StandardErrorCode.COLUMN_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.TYPE_MISMATCH;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/// Finds the columns of foreign files, and unites them by name.
public final class ForeignTables
{
    /// Hides the latency of an object store.
    private static final int CONCURRENT_FOOTERS = 8;

    private final ByteSources sources;
    private final Type json;

    @Inject
    public ForeignTables(ByteSources sources, TypeManager types)
    {
        this.sources = requireNonNull(sources, "sources is null");
        this.json = types.fromSqlType(StandardTypes.JSON);
    }

    /// @param declared types that stand in place of those found
    public ForeignTableHandle describe(ConnectorSession session, String location, FileFormat format, List<ListedFile> listed, Map<String, Type> declared, TextOptions options)
            throws IOException
    {
        Map<String, ForeignColumn> columns = new LinkedHashMap<>();
        List<ForeignFile> files = new ArrayList<>();
        if (format == FileFormat.PARQUET) {
            Map<String, Type> types = new LinkedHashMap<>();
            listed.stream().gather(Gatherers.mapConcurrent(CONCURRENT_FOOTERS, file -> Map.entry(file, readSchema(session, file)))).forEachOrdered(schema -> {
                ListedFile file = schema.getKey();
                schema.getValue().forEach((name, type) -> types.merge(name, declared.getOrDefault(name, type), (earlier, later) -> unite(file, name, earlier, later)));
                files.add(describeFile(file, Optional.empty(), schema.getValue().keySet()));
            });
            types.forEach((name, type) -> columns.put(name, new ForeignColumn(name, type, declared.containsKey(name) ? Spelling.DECLARED : Spelling.STANDARD)));
        }
        else {
            TextSampler sampler = new TextSampler(options, listed.size());
            for (ListedFile file : listed) {
                try (ByteSource source = open(session, file)) {
                    FileCompression compression = FileCompression.of(file.path());
                    TextLayout layout = format == FileFormat.CSV ? sampler.addCsv(source, compression) : sampler.addJson(source, compression);
                    files.add(describeFile(file, Optional.of(layout), sampler.namesOfLastFile()));
                }
            }
            sampler.columns(location, declared, json).forEach(column -> columns.put(column.name(), column));
        }

        // A column that the files hold themselves comes before a folder of its name.
        Set<String> folderColumns = new HashSet<>();
        for (ForeignColumn column : FolderColumns.columns(listed, declared)) {
            if (columns.putIfAbsent(column.name(), column) == null) {
                folderColumns.add(column.name());
            }
        }
        addUnseen(location, format, declared, options, columns);
        if (columns.isEmpty()) {
            throw new TrinoException(QFC_BAD_INPUT, location + " is empty, so it has no columns");
        }
        return new ForeignTableHandle(location, List.copyOf(columns.values()), folderColumns, TupleDomain.all(), files);
    }

    /// @param ownColumns those that the file holds, for which it does not take the values of its folders
    private static ForeignFile describeFile(ListedFile file, Optional<TextLayout> layout, Set<String> ownColumns)
    {
        return new ForeignFile(file.location(), file.sizeBytes(), layout, ImmutableMap.copyOf(Maps.filterKeys(FolderColumns.values(file), name -> !ownColumns.contains(name))));
    }

    /// Only in JSON can a column first appear after the sample. Elsewhere the name must be a mistake.
    private static void addUnseen(String location, FileFormat format, Map<String, Type> declared, TextOptions options, Map<String, ForeignColumn> columns)
    {
        declared.forEach((name, type) -> {
            if (format != FileFormat.JSON && !columns.containsKey(name)) {
                String names = columns.keySet().stream().map(BadValueException::show).collect(joining(", "));
                throw new TrinoException(COLUMN_NOT_FOUND, "%s has no column %s, which the argument columns names. It has %s".formatted(location, BadValueException.show(name), names));
            }
            columns.putIfAbsent(name, new ForeignColumn(name, type, Spelling.ofDates(options.dateFormat(), true)));
        });
    }

    private static Type unite(ListedFile file, String column, Type earlier, Type later)
    {
        return TypeUnion.of(earlier, later).orElseThrow(() -> new TrinoException(
                TYPE_MISMATCH,
                "%s, column %s: its type is %s, but earlier files have %s. Choose one for all with the argument columns"
                        .formatted(file.location(), BadValueException.show(column), later.getDisplayName(), earlier.getDisplayName())));
    }

    private Map<String, Type> readSchema(ConnectorSession session, ListedFile file)
    {
        try (ByteSource source = open(session, file)) {
            return ParquetPageReader.readSchema(source);
        }
        catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ByteSource open(ConnectorSession session, ListedFile file)
    {
        return ForeignScans.open(sources, session, file.location(), file.sizeBytes());
    }
}
