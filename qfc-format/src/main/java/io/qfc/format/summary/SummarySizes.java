package io.qfc.format.summary;

import io.qfc.format.schema.ExactKind;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.schema.Grouping;
import io.qfc.format.schema.SketchAlgorithm;

/// Estimates, on the large side, the memory of one summary before it is built.
final class SummarySizes
{
    /// This covers the summary's own fields, the objects that it holds, and their smallest arrays.
    private static final double FIXED_BYTES = 4 * Summary.BASE_BYTES;
    /// An entry of a hash table of longs that has just doubled.
    private static final double ENTRY_BYTES = 48;
    /// A sampled value or the label of a top item, whose length is not known.
    private static final double VALUE_BYTES = 256;
    /// The range that a DDSketch is assumed to see, as the ratio of its largest magnitude to its smallest.
    private static final double DD_SKETCH_RANGE = 1e18;

    private SummarySizes() {}

    /// For a summary that is built from this many rows.
    static double ofRows(FieldDataType.State type, double rows)
    {
        return FIXED_BYTES + switch (type) {
            case FieldDataType.ExactAggregate exact -> keepsEveryInput(exact) ? rows * IncreaseSummary.RETAINED_SPAN_BYTES : 0;
            case FieldDataType.Sketch(SketchAlgorithm algorithm, Grouping.PerGroup _) -> ofSketch(algorithm, rows);
            case FieldDataType.Sketch(SketchAlgorithm algorithm, Grouping.Shared grid) -> usedCells(grid, rows) * ofSketch(algorithm, rows);
            case FieldDataType.Sample sample -> Math.min(rows, sample.size()) * VALUE_BYTES;
            case FieldDataType.Wavelet wavelet -> ofCounters(wavelet.domain(), rows * Integer.numberOfTrailingZeros(wavelet.domain()));
            case FieldDataType.StatisticalModel _ -> 0;
        };
    }

    /// For a summary that is merged from this many stored ones, each of which may stand for any number of rows.
    static double ofStates(FieldDataType.State type, double states)
    {
        return switch (type) {
            case FieldDataType.ExactAggregate _ -> ofRows(type, states);
            case FieldDataType.Wavelet wavelet -> FIXED_BYTES + ofCounters(wavelet.domain(), states * wavelet.coefficients());
            default -> ofRows(type, Double.POSITIVE_INFINITY);
        };
    }

    private static boolean keepsEveryInput(FieldDataType.ExactAggregate type)
    {
        return type.kind() == ExactKind.INCREASE || type.kind() == ExactKind.RATE;
    }

    /// An input row goes to at most one cell in each row of the grid.
    private static double usedCells(Grouping.Shared grid, double rows)
    {
        return grid.rows() * Math.min(rows, grid.columns());
    }

    private static double ofSketch(SketchAlgorithm algorithm, double rows)
    {
        return switch (algorithm) {
            case SketchAlgorithm.Kll(int k) -> Summary.BASE_BYTES + 3.0 * k * Double.BYTES;
            case SketchAlgorithm.DdSketch(double alpha) -> ofDdSketch(alpha, rows);
            case SketchAlgorithm.Hll(int precision) -> Math.min(rows * ENTRY_BYTES, 1 << precision);
            case SketchAlgorithm.Theta(int k) -> Math.min(rows, k) * ENTRY_BYTES;
            case SketchAlgorithm.Kmv(int k) -> Math.min(rows, k) * ENTRY_BYTES;
            case SketchAlgorithm.CountMin(int width, int depth) -> ofMatrix(width, depth, 0, rows);
            case SketchAlgorithm.CountSketch(int width, int depth) -> ofMatrix(width, depth, 0, rows);
            case SketchAlgorithm.CountMinWithHeap(int width, int depth, int heapSize) -> ofMatrix(width, depth, heapSize, rows);
            case SketchAlgorithm.CountSketchWithHeap(int width, int depth, int heapSize) -> ofMatrix(width, depth, heapSize, rows);
            case SketchAlgorithm.UnivMon(int heapSize, int depth, int width, int layers) -> layers * (FIXED_BYTES + ofMatrix(width, depth, heapSize, rows));
        };
    }

    /// Bins are allocated a page at a time, and there is one set of them for each sign.
    private static double ofDdSketch(double alpha, double rows)
    {
        double pagesPerSign = Math.ceil(Math.log(DD_SKETCH_RANGE) / (2 * alpha) / DdSketchSummary.PAGE_BINS);
        return Math.min(rows, 2 * pagesPerSign) * DdSketchSummary.PAGE_BINS * Double.BYTES;
    }

    /// A heap holds up to twice its size in candidates before it is trimmed.
    private static double ofMatrix(int width, int depth, int heapSize, double rows)
    {
        return ofCounters((double) width * depth, rows * depth) + Math.min(rows, 2.0 * heapSize) * VALUE_BYTES;
    }

    /// [Counters] are kept in a hash table until a plain array would be smaller.
    private static double ofCounters(double counters, double updates)
    {
        return Math.min(counters * Long.BYTES, updates * ENTRY_BYTES);
    }
}
