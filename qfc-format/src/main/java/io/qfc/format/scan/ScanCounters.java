package io.qfc.format.scan;

/// What a scan has spared itself so far.
///
/// @param zonesSkipped zones, or parts of zones, that statistics ruled out
/// @param rowsSkipped the rows in those zones
/// @param rowsFiltered rows that were read and failed a filter
/// @param rowsScanned all rows passed, whether skipped, excluded, filtered or returned
public record ScanCounters(long zonesSkipped, long rowsSkipped, long rowsFiltered, long rowsScanned)
{
    public static final ScanCounters ZERO = new ScanCounters(0, 0, 0, 0);

    /// The rows that statistics did not rule out. It never falls as a scan goes on, whatever filters are added.
    public long rowsRead()
    {
        return rowsScanned - rowsSkipped;
    }

    public ScanCounters minus(ScanCounters earlier)
    {
        return new ScanCounters(zonesSkipped - earlier.zonesSkipped, rowsSkipped - earlier.rowsSkipped, rowsFiltered - earlier.rowsFiltered, rowsScanned - earlier.rowsScanned);
    }

    public ScanCounters plus(ScanCounters other)
    {
        return new ScanCounters(zonesSkipped + other.zonesSkipped, rowsSkipped + other.rowsSkipped, rowsFiltered + other.rowsFiltered, rowsScanned + other.rowsScanned);
    }
}
