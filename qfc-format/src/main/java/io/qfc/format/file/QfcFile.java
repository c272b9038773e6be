package io.qfc.format.file;

import io.qfc.format.bytes.FormatException;
import io.qfc.format.container.FileFrame;
import io.qfc.format.container.Footer;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.container.Qfc2Footer;
import io.qfc.format.container.StoredRollup;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.layout.LayoutRegistry;
import io.qfc.format.layout.RowRange;
import io.qfc.format.qfc1.Qfc1Footer;
import io.qfc.format.scan.FileScan;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanRequest;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.schema.Schema;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;
import io.qfc.format.segment.SegmentLocation;
import io.qfc.format.segment.SegmentReader;
import io.qfc.format.segment.SegmentSource;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Supplier;

/// The parsed footer of a file of either version. It is immutable, thread-safe and holds no open
/// stream, so it can be cached; scans bring their own [ByteSource].
///
/// Every [FormatException] that it or its scans throw names the file.
public final class QfcFile
{
    private final String name;
    private final long sizeBytes;
    private final FormatVersion version;
    private final int footerBytes;
    private final Footer footer;

    private QfcFile(ByteSource source, FileFrame frame)
    {
        this.name = source.name();
        this.sizeBytes = source.length();
        this.version = frame.version();
        this.footerBytes = frame.footer().length();
        this.footer = switch (version) {
            case V1 -> new Qfc1Footer(frame);
            case V2 -> new Qfc2Footer(frame);
        };
    }

    /// Reads the footer, in at most two requests.
    public static QfcFile open(ByteSource source)
            throws IOException
    {
        return open(source, OptionalInt.empty());
    }

    /// Reads the footer, in one request if its length is known.
    public static QfcFile open(ByteSource source, OptionalInt footerBytes)
            throws IOException
    {
        try {
            return new QfcFile(source, FileFrame.read(source, footerBytes));
        }
        catch (FormatException e) {
            throw e.in(source.name());
        }
    }

    public String name()
    {
        return name;
    }

    public FormatVersion version()
    {
        return version;
    }

    public long sizeBytes()
    {
        return sizeBytes;
    }

    public int footerBytes()
    {
        return footerBytes;
    }

    public long rowCount()
    {
        return footer.layout().rowCount();
    }

    public int columnCount()
    {
        return footer.columns().size();
    }

    /// One column, without parsing the others.
    public Field column(int position)
    {
        return naming(() -> footer.columns().get(position));
    }

    public Schema schema()
    {
        return naming(footer::schema);
    }

    public ColumnStatistics statistics(FieldPath path)
    {
        return naming(() -> footer.statistics(path));
    }

    public Optional<DistinctSketch> distinctSketch(FieldPath path)
    {
        return naming(() -> footer.distinctSketch(path));
    }

    /// For a field without a sketch, a number that its distinct non-null values do not exceed. The truth may be far lower.
    public OptionalLong distinctUpperBound(FieldPath path)
    {
        return naming(() -> footer.distinctUpperBound(path));
    }

    public int segmentCount()
    {
        return footer.segments().size();
    }

    public SegmentLocation segment(int id)
    {
        return naming(() -> footer.segments().location(id));
    }

    public List<StoredRollup> rollups()
    {
        return footer.rollups();
    }

    /// Reads one of the [#rollups], which is a file of its own.
    public ByteSource readRollup(StoredRollup rollup, SegmentSource segments)
    {
        return ByteSource.of("%s, rollup %016x".formatted(name, rollup.id()), naming(() -> segments.read(rollup.segment())));
    }

    /// Starts a scan that knows the standard layouts and encodings.
    public FileScan newScan()
    {
        return newScan(LayoutRegistry.standard(), EncodingRegistry.standard());
    }

    public FileScan newScan(LayoutRegistry layouts, EncodingRegistry encodings)
    {
        return new FileScan(name, footer.layout(), footer.columns(), footer.extend(layouts), encodings);
    }

    /// The file's segments, for one thread. The caller closes `source`.
    public SegmentSource segments(ByteSource source, SegmentCache cache)
    {
        return new SegmentReader(source, footer.segments(), cache);
    }

    /// Scans all rows.
    public RangeScan scan(ByteSource source, ScanRequest request)
    {
        return newScan().scan(segments(source, SegmentCache.NONE), request, new RowRange(0, rowCount()));
    }

    /// An estimate of this object's size in memory.
    public long retainedBytes()
    {
        return footer.retainedBytes();
    }

    private <T> T naming(Supplier<T> action)
    {
        try {
            return action.get();
        }
        catch (FormatException e) {
            throw e.in(name);
        }
    }
}
