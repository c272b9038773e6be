package io.qfc.plugin.foreign.parquet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.foreign.value.BadValueException;
import io.trino.memory.context.AggregatedMemoryContext;
import io.trino.parquet.AbstractParquetDataSource;
import io.trino.parquet.ChunkReader;
import io.trino.parquet.DiskRange;
import io.trino.parquet.ParquetDataSource;
import io.trino.parquet.ParquetDataSourceId;
import io.trino.parquet.ParquetReaderOptions;
import io.trino.parquet.metadata.ParquetMetadata;
import io.trino.parquet.reader.ChunkedInputStream;
import io.trino.parquet.reader.MetadataReader;
import io.trino.spi.TrinoException;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static java.lang.Math.toIntExact;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/// A file as `trino-parquet` reads it. That library lacks the codec LZ4_RAW, which Arrow and Polars write, so such column chunks
/// are decompressed here and shown to it as uncompressed ones.
final class ParquetInput
        implements ParquetDataSource
{
    /// Indexes of pages give places in the file, which a chunk that is decompressed here does not keep.
    static final ParquetReaderOptions OPTIONS = ParquetReaderOptions.builder().withUseColumnIndex(false).build();
    /// LZ4 cannot make data smaller by more than this factor.
    private static final int MAX_LZ4_RATIO = 255;

    private final ParquetDataSource stored;
    private final Set<Long> lz4Offsets = new HashSet<>();

    ParquetInput(ByteSource file)
    {
        this.stored = new AbstractParquetDataSource(new ParquetDataSourceId(file.name()), file.length(), OPTIONS)
        {
            @Override
            protected void readInternal(long position, byte[] buffer, int offset, int length)
                    throws IOException
            {
                file.read(position, length).getBytes(0, buffer, offset, length);
            }
        };
    }

    ParquetMetadata readFooter()
            throws IOException
    {
        ParquetMetadata footer = MetadataReader.readFooter(stored, OPTIONS, Optional.empty(), Optional.empty());
        for (RowGroup rowGroup : requireNonNullElse(footer.getParquetMetadata().getRow_groups(), List.<RowGroup>of())) {
            for (ColumnChunk column : requireNonNull(rowGroup.getColumns())) {
                ColumnMetaData chunk = column.getMeta_data();
                if (chunk != null && chunk.getCodec() == CompressionCodec.BROTLI) {
                    throw new TrinoException(NOT_SUPPORTED, "%s, column %s: the codec BROTLI cannot be read".formatted(getId(), BadValueException.show(String.join(".", chunk.getPath_in_schema()))));
                }
                if (chunk != null && chunk.getCodec() == CompressionCodec.LZ4_RAW) {
                    chunk.setCodec(CompressionCodec.UNCOMPRESSED);
                    // To skip a row group, the library reads a dictionary straight from the file if it believes that all pages use it.
                    chunk.setEncoding_stats(List.of(new PageEncodingStats(PageType.DATA_PAGE, Encoding.PLAIN, 1)));
                    lz4Offsets.add(chunk.getData_page_offset());
                    lz4Offsets.add(chunk.getDictionary_page_offset());
                }
            }
        }
        return footer;
    }

    @Override
    public <K> Map<K, ChunkedInputStream> planRead(ListMultimap<K, DiskRange> ranges, AggregatedMemoryContext memory)
    {
        ListMultimap<K, DiskRange> others = ArrayListMultimap.create();
        Map<K, ChunkedInputStream> streams = new HashMap<>();
        ranges.forEach((key, range) -> {
            if (lz4Offsets.contains(range.offset())) {
                streams.put(key, new ChunkedInputStream(List.of(new Lz4Chunk(range))));
            }
            else {
                others.put(key, range);
            }
        });
        streams.putAll(stored.planRead(others, memory));
        return streams;
    }

    private final class Lz4Chunk
            implements ChunkReader
    {
        private final DiskRange range;

        Lz4Chunk(DiskRange range)
        {
            this.range = range;
        }

        @Override
        public long getDiskOffset()
        {
            return range.offset();
        }

        @Override
        public Slice read()
                throws IOException
        {
            InputStream pages = stored.readFully(range.offset(), toIntExact(range.length())).getInput();
            ByteArrayOutputStream plain = new ByteArrayOutputStream();
            while (pages.available() > 0) {
                PageHeader header = Util.readPageHeader(pages);
                byte[] page = decompress(header, pages.readNBytes(header.getCompressed_page_size()));
                header.setCompressed_page_size(page.length).unsetCrc();
                Util.writePageHeader(header, plain);
                plain.write(page);
            }
            return Slices.wrappedBuffer(plain.toByteArray());
        }

        /// In a page of version 2, the levels come first and are not compressed.
        private static byte[] decompress(PageHeader header, byte[] page)
        {
            DataPageHeaderV2 versionTwo = header.getData_page_header_v2();
            int levelBytes = versionTwo == null ? 0 : versionTwo.getRepetition_levels_byte_length() + versionTwo.getDefinition_levels_byte_length();
            if (page.length == levelBytes || (versionTwo != null && !versionTwo.isIs_compressed())) {
                return page;
            }
            checkArgument(header.getUncompressed_page_size() <= (long) MAX_LZ4_RATIO * page.length, "a page claims an impossible size");
            byte[] plain = Arrays.copyOf(page, header.getUncompressed_page_size());
            int length = Lz4Decompressor.create().decompress(page, levelBytes, page.length - levelBytes, plain, levelBytes, plain.length - levelBytes);
            checkArgument(levelBytes + length == plain.length, "a page is shorter than it claims");
            return plain;
        }

        @Override
        public void free() {}
    }

    @Override
    public ParquetDataSourceId getId()
    {
        return stored.getId();
    }

    @Override
    public long getReadBytes()
    {
        return stored.getReadBytes();
    }

    @Override
    public long getReadTimeNanos()
    {
        return stored.getReadTimeNanos();
    }

    @Override
    public long getEstimatedSize()
    {
        return stored.getEstimatedSize();
    }

    @Override
    public Slice readTail(int length)
            throws IOException
    {
        return stored.readTail(length);
    }

    @Override
    public Slice readFully(long position, int length)
            throws IOException
    {
        return stored.readFully(position, length);
    }
}
