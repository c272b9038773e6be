package io.qfc.format.schema;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.schema.Parameters.MAX_COUNTERS;
import static io.qfc.format.schema.Parameters.checkRange;

/// How a sketch serves the groups of its input.
public sealed interface Grouping
{
    /// Each group has a sketch, and so a row, of its own.
    record PerGroup()
            implements Grouping {}

    /// Hydra: all groups share a grid of sketches, and a group hashes to one sketch in each row.
    /// The sketches are Count-Min, Count-Sketch or, in a grid of one row, KLL.
    record Shared(int rows, int columns)
            implements Grouping
    {
        public Shared
        {
            checkRange("hydra shared rows", rows, 1, 32);
            checkRange("hydra shared columns", columns, 1, 65_536);
        }

        void checkFits(SketchAlgorithm algorithm)
        {
            switch (algorithm) {
                case SketchAlgorithm.CountMin(int width, int depth) -> checkCounters(width, depth);
                case SketchAlgorithm.CountSketch(int width, int depth) -> checkCounters(width, depth);
                case SketchAlgorithm.Kll(int k) -> {
                    checkArgument(rows == 1, "hydra over kll has one shared row, not %s", rows);
                    checkRange("hydra k * shared buckets", (long) k * columns, 1, MAX_COUNTERS / 4);
                }
                default -> throw new IllegalArgumentException("groups can share cms, count_sketch or kll, but not " + algorithm);
            }
        }

        private void checkCounters(long width, int depth)
        {
            checkRange("hydra width * depth * shared rows * shared columns", width * depth * rows * columns, 1, MAX_COUNTERS);
        }
    }
}
