package io.qfc.plugin.foreign.parquet;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.foreign.value.BadValueException;
import io.qfc.plugin.foreign.value.Conversions;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.foreign.value.PageReader;
import io.trino.memory.context.AggregatedMemoryContext;
import io.trino.parquet.Column;
import io.trino.parquet.ParquetTypeUtils;
import io.trino.parquet.PrimitiveField;
import io.trino.parquet.metadata.ParquetMetadata;
import io.trino.parquet.predicate.PredicateUtils;
import io.trino.parquet.reader.ParquetReader;
import io.trino.parquet.reader.RowGroupInfo;
import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.RunLengthEncodedBlock;
import io.trino.spi.connector.SourcePage;
import io.trino.spi.predicate.TupleDomain;
import io.trino.spi.type.Type;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.schema.MessageType;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

import static io.qfc.plugin.error.QfcErrorCode.QFC_BAD_INPUT;
import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/// Reads some columns of the row groups that start in a range of a Parquet file, and that may hold a wanted row.
public final class ParquetPageReader
        implements PageReader
{
    private static final int MAX_RANGES_PER_DOMAIN = 1000;

    private final String file;
    private final AggregatedMemoryContext memory = AggregatedMemoryContext.newSimpleAggregatedMemoryContext();
    private final List<Function<SourcePage, Block>> outputs = new ArrayList<>();
    private final ParquetReader reader;

    private ParquetPageReader(ByteSource source, long start, long end, List<ForeignColumn> columns, TupleDomain<ForeignColumn> wanted)
            throws IOException
    {
        this.file = source.name();
        ParquetInput input = new ParquetInput(source);
        ParquetMetadata footer = input.readFooter();
        MessageType schema = footer.getFileMetaData().getSchema();
        Map<String, ParquetColumn> stored = ParquetSchema.columns(file, schema);

        List<Column> read = new ArrayList<>();
        for (ForeignColumn column : columns) {
            ParquetColumn found = stored.get(column.name());
            outputs.add(found == null ? page -> RunLengthEncodedBlock.create(column.type(), null, page.getPositionCount()) : output(read.size(), found, column));
            if (found != null) {
                read.add(new Column(column.name(), found.field()));
            }
        }

        Map<List<String>, ColumnDescriptor> descriptors = ParquetTypeUtils.getDescriptors(schema, schema);
        TupleDomain<ColumnDescriptor> domains = wanted.filter((column, _) -> canPrune(stored.get(column.name()), column))
                .transformKeys(column -> ((PrimitiveField) requireNonNull(stored.get(column.name())).field()).getDescriptor());
        List<RowGroupInfo> rowGroups = PredicateUtils.getFilteredRowGroups(
                start,
                end - start,
                input,
                footer,
                List.of(domains),
                List.of(PredicateUtils.buildPredicate(schema, domains, descriptors, DateTimeZone.UTC)),
                descriptors,
                DateTimeZone.UTC,
                MAX_RANGES_PER_DOMAIN,
                ParquetInput.OPTIONS);
        this.reader = new ParquetReader(
                Optional.ofNullable(footer.getFileMetaData().getCreatedBy()),
                read,
                false,
                rowGroups,
                input,
                DateTimeZone.UTC,
                memory,
                ParquetInput.OPTIONS,
                failure -> failure instanceof IOException checked ? new UncheckedIOException(checked) : (RuntimeException) failure,
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    public static ParquetPageReader open(ByteSource source, long start, long end, List<ForeignColumn> columns, TupleDomain<ForeignColumn> wanted)
            throws IOException
    {
        return decoding(source.name(), () -> new ParquetPageReader(source, start, end, columns, wanted));
    }

    /// The types of a file's columns by name, in its order.
    public static Map<String, Type> readSchema(ByteSource source)
            throws IOException
    {
        return decoding(source.name(), () -> {
            MessageType schema = new ParquetInput(source).readFooter().getFileMetaData().getSchema();
            return ImmutableMap.copyOf(Maps.transformValues(ParquetSchema.columns(source.name(), schema), ParquetColumn::type));
        });
    }

    /// Statistics describe the values as they are stored.
    private static boolean canPrune(@Nullable ParquetColumn stored, ForeignColumn column)
    {
        return stored != null && stored.field() instanceof PrimitiveField && stored.repair().isEmpty() && stored.type().equals(column.type());
    }

    private Function<SourcePage, Block> output(int channel, ParquetColumn stored, ForeignColumn column)
    {
        Conversions.Converter widening = inColumn(column, () -> Conversions.between(stored.type(), column.type(), column.spelling()));
        return page -> {
            Block raw = page.getBlock(channel);
            Block block = stored.repair().map(repair -> Conversions.convert(raw, repair, stored.type())).orElse(raw);
            return stored.type().equals(column.type()) ? block : inColumn(column, () -> Conversions.convert(block, widening, column.type()));
        };
    }

    private <T> T inColumn(ForeignColumn column, Supplier<T> work)
    {
        try {
            return work.get();
        }
        catch (BadValueException e) {
            throw new TrinoException(QFC_BAD_INPUT, "%s, column %s: %s".formatted(file, BadValueException.show(column.name()), e.getMessage()), e);
        }
    }

    @Override
    public @Nullable Page next()
            throws IOException
    {
        return decoding(file, () -> Optional.ofNullable(reader.nextPage())
                .map(page -> new Page(page.getPositionCount(), outputs.stream().map(output -> output.apply(page)).toArray(Block[]::new))))
                .orElse(null);
    }

    /// The library meets a damaged file with whatever exception its decoders run into.
    private static <T> T decoding(String file, Failures.Work<T> work)
            throws IOException
    {
        try {
            return work.call();
        }
        catch (IOException | RuntimeException | StackOverflowError e) {
            Throwable failure = e instanceof UncheckedIOException unchecked ? requireNonNull(unchecked.getCause()) : e;
            if (failure instanceof TrinoException explained && String.valueOf(explained.getMessage()).contains(file)) {
                throw explained;
            }
            if (failure instanceof FileSystemException || failure instanceof FileNotFoundException) {
                throw (IOException) failure;
            }
            String cause = CharMatcher.javaIsoControl().replaceFrom(requireNonNullElse(failure.getMessage(), failure.toString()).replace(" [" + file + "]", ""), '?');
            throw new TrinoException(QFC_CORRUPT_FILE, "%s cannot be read as Parquet: %s".formatted(file, cause), failure);
        }
    }

    @Override
    public long retainedBytes()
    {
        return memory.getBytes();
    }

    @Override
    public void close()
            throws IOException
    {
        reader.close();
    }
}
