package io.qfc.format.file;

import com.google.common.collect.ImmutableSet;
import io.qfc.format.bytes.Limit;
import io.qfc.format.container.BodyWriter;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.container.Qfc2BodyWriter;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.layout.LayoutStrategies;
import io.qfc.format.layout.LayoutStrategy;
import io.qfc.format.qfc1.Qfc1BodyWriter;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.SegmentOptions;

import java.io.OutputStream;
import java.util.Optional;
import java.util.Set;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// How a file is written. Version 1 takes notice of the rows in a group alone.
public final class WriterOptions
{
    public static final int DEFAULT_ROW_GROUP_ROWS = 65_536;

    private final FormatVersion version;
    private final int rowGroupRows;
    private final LayoutStrategy strategy;
    private final EncodingRegistry encodings;
    private final Compression compression;
    private final SegmentOptions segments;

    private WriterOptions(Builder builder)
    {
        version = builder.version;
        rowGroupRows = builder.rowGroupRows;
        LayoutStrategy columns = builder.strategy.orElseGet(() -> LayoutStrategies.structOfChunks(builder.bloomFields));
        strategy = builder.arrangement == Arrangement.ROW_GROUPS ? LayoutStrategies.rowGroups(rowGroupRows, columns) : columns;
        encodings = builder.encodings;
        compression = builder.compression;
        segments = builder.segments.orElseGet(compression::segmentOptions);
    }

    public static WriterOptions defaults()
    {
        return builder().build();
    }

    public static Builder builder()
    {
        return new Builder();
    }

    FormatVersion version()
    {
        return version;
    }

    BodyWriter newBodyWriter(OutputStream output, Schema schema)
    {
        return switch (version) {
            case V1 -> new Qfc1BodyWriter(output, schema, rowGroupRows);
            case V2 -> new Qfc2BodyWriter(output, schema, strategy, encodings, compression.goal(), segments);
        };
    }

    public static final class Builder
    {
        private FormatVersion version = FormatVersion.V2;
        private Arrangement arrangement = Arrangement.STRUCT_OF_CHUNKS;
        private int rowGroupRows = DEFAULT_ROW_GROUP_ROWS;
        private Optional<LayoutStrategy> strategy = Optional.empty();
        private Set<FieldPath> bloomFields = Set.of();
        private EncodingRegistry encodings = EncodingRegistry.standard();
        private Compression compression = Compression.FAST;
        private Optional<SegmentOptions> segments = Optional.empty();

        private Builder() {}

        public Builder version(FormatVersion version)
        {
            this.version = requireNonNull(version, "version is null");
            return this;
        }

        public Builder arrangement(Arrangement arrangement)
        {
            this.arrangement = requireNonNull(arrangement, "arrangement is null");
            return this;
        }

        public Builder rowGroupRows(int rowGroupRows)
        {
            checkArgument(rowGroupRows > 0 && rowGroupRows <= Limit.CHUNK_ROWS.maximum(), "a row group has from 1 to %s rows, not %s", Limit.CHUNK_ROWS.maximum(), rowGroupRows);
            this.rowGroupRows = rowGroupRows;
            return this;
        }

        /// The fields, each of a scalar type with an order, to which the standard strategy adds bloom filters.
        public Builder bloomFilters(Set<FieldPath> fields)
        {
            this.bloomFields = ImmutableSet.copyOf(fields);
            return this;
        }

        /// Lays out the file, or each of its row groups, in place of the standard strategy.
        public Builder strategy(LayoutStrategy strategy)
        {
            this.strategy = Optional.of(strategy);
            return this;
        }

        public Builder encodings(EncodingRegistry encodings)
        {
            this.encodings = requireNonNull(encodings, "encodings is null");
            return this;
        }

        public Builder compression(Compression compression)
        {
            this.compression = requireNonNull(compression, "compression is null");
            return this;
        }

        /// Sets codecs, padding and deduplication, in place of those of the [Compression].
        public Builder segments(SegmentOptions segments)
        {
            this.segments = Optional.of(segments);
            return this;
        }

        public WriterOptions build()
        {
            return new WriterOptions(this);
        }
    }
}
