package io.qfc.plugin.read;

import io.qfc.format.compute.join.Lookup;
import io.qfc.format.compute.join.LookupBuilder;
import io.qfc.format.layout.RowRange;
import io.qfc.format.scan.RangeScan;
import io.qfc.format.scan.ScanBatch;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.plan.Dimension;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.SplitFile;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Reads the small side of a join into memory, on the calling thread.
public final class DimensionReader
{
    /// Each further row of one key costs another pass over the large side.
    public static final int MAX_ROWS_OF_ONE_KEY = 8;

    private DimensionReader() {}

    public sealed interface Result
    {
        record Built(Lookup lookup)
                implements Result {}

        enum Refused
                implements Result
        {
            TOO_LARGE,
            KEYS_REPEAT,
        }
    }

    /// @param scan that of the dimension
    /// @param maxBytes reading stops as soon as the keys and the columns take more
    static Result read(TableScan scan, Dimension dimension, long maxBytes)
            throws IOException
    {
        LookupBuilder builder = new LookupBuilder(typesOf(scan, dimension.keys()), typesOf(scan, dimension.columns()));
        List<QfcColumnHandle.FromFields> columns = Stream.concat(dimension.keys().stream(), dimension.columns().stream()).toList();
        for (SplitFile file : dimension.files()) {
            for (int pass = 0; pass < scan.joinPassCount(); pass++) {
                try (OpenFile open = scan.open(file.inJoinPass(pass))) {
                    RangeScan rows = open.scan(open.request(columns.stream().map(open::column).toList()), RowRange.of(0, file.rowCount()));
                    while (!rows.isFinished()) {
                        rows.next().map(ScanBatch::load).ifPresent(builder::add);
                        if (builder.bytes() > maxBytes) {
                            return Result.Refused.TOO_LARGE;
                        }
                    }
                }
            }
        }

        Optional<Lookup> lookup = dimension.distinct() ? Optional.of(builder.buildDistinct()) : builder.build(MAX_ROWS_OF_ONE_KEY);
        return lookup.<Result>map(Result.Built::new).orElse(Result.Refused.KEYS_REPEAT);
    }

    private static List<DataType> typesOf(TableScan scan, List<QfcColumnHandle.FromFields> columns)
    {
        return columns.stream().map(column -> scan.compiler().compile(column.expression()).type()).toList();
    }
}
