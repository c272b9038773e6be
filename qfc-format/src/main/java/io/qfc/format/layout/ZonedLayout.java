package io.qfc.format.layout;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Ints;
import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.Limit;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.Verdict;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.StatisticsCodec;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// A child, and a zone map over it: the [statistics][StatisticsCodec] of each run of so many rows.
///
/// The metadata is `uvar zoneRows`. The zones' statistics follow one another in the node's segment,
/// or, if it has none, in the rest of the metadata.
final class ZonedLayout
        implements LayoutKind
{
    static final ZonedLayout KIND = new ZonedLayout();
    /// The size of page that Trino's operators aim for.
    static final int ZONE_ROWS = 8192;

    private static final int PARSED_ZONE_BYTES = 256;

    private ZonedLayout() {}

    @Override
    public int id()
    {
        return 6;
    }

    @Override
    public String name()
    {
        return "zoned";
    }

    @Override
    public LayoutReader open(Layout layout, DataType type, ReadContext context)
    {
        layout.checkShape(Math.min(1, layout.segments().size()), 1);
        ByteReader metadata = new ByteReader(layout.metadata());
        int zoneRows = Limit.CHUNK_ROWS.check(metadata.readVarint());
        if (zoneRows == 0) {
            throw corrupt("zones have no rows");
        }
        Slice inline = metadata.readRest();
        Supplier<ColumnStatistics[]> parse = () -> parse(type, layout.rowCount(), zoneRows, layout.segments().isEmpty() ? inline : context.segment(layout.segments().getFirst()));
        return new Reader(
                context.open(layout.alignedChild(0), type),
                zoneRows,
                Suppliers.memoize(() -> context.shared().get(layout, ColumnStatistics[].class, parse, zones -> (long) zones.length * PARSED_ZONE_BYTES)));
    }

    private static ColumnStatistics[] parse(DataType type, long rowCount, int zoneRows, Slice bytes)
    {
        ByteReader in = new ByteReader(bytes);
        List<ColumnStatistics> zones = new ArrayList<>();
        for (long row = 0; row < rowCount; row += zoneRows) {
            ColumnStatistics zone = StatisticsCodec.read(type, in);
            if (zone.rowCount() != Math.min(zoneRows, rowCount - row)) {
                throw corrupt("the zone at row %s has statistics of %s rows", row, zone.rowCount());
            }
            zones.add(zone);
        }
        in.expectEnd("a zone map");
        return zones.toArray(ColumnStatistics[]::new);
    }

    private static final class Reader
            extends ForwardingReader
    {
        private final int zoneRows;
        private final Supplier<ColumnStatistics[]> zones;

        Reader(LayoutReader data, int zoneRows, Supplier<ColumnStatistics[]> zones)
        {
            super(data);
            this.zoneRows = zoneRows;
            this.zones = zones;
        }

        @Override
        public Verdict prune(ValuePredicate predicate, RowRange rows)
        {
            int zone = zoneOf(rows.start());
            Verdict verdict = predicate.judge(zones.get()[zone]);
            for (zone++; zone <= zoneOf(rows.end() - 1) && verdict != Verdict.SOME; zone++) {
                verdict = verdict.union(predicate.judge(zones.get()[zone]));
            }
            return verdict;
        }

        @Override
        public ColumnStatistics statistics(RowRange rows)
        {
            ColumnStatistics merged = ColumnStatistics.EMPTY;
            for (int zone = zoneOf(rows.start()); zone <= zoneOf(rows.end() - 1); zone++) {
                long start = (long) zone * zoneRows;
                merged = merged.merge(type(), zones.get()[zone].subset(rows.within(start, start + zoneRows).length()));
            }
            return merged;
        }

        @Override
        public long nextBoundary(long row)
        {
            return Math.min((row / zoneRows + 1) * zoneRows, super.nextBoundary(row));
        }

        private int zoneOf(long row)
        {
            return Ints.saturatedCast(row / zoneRows);
        }
    }
}
