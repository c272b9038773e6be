package io.qfc.format.schema;

import java.math.BigDecimal;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.schema.Parameters.MAX_COUNTERS;
import static io.qfc.format.schema.Parameters.checkRange;

/// A sketch algorithm together with its parameters, so that neither can be paired with another's.
public sealed interface SketchAlgorithm
{
    default Category category()
    {
        return switch (this) {
            case Kll _, DdSketch _ -> Category.QUANTILE;
            case Hll _, Theta _, Kmv _ -> Category.CARDINALITY;
            case CountMin _, CountSketch _ -> Category.FREQUENCY;
            case CountMinWithHeap _, CountSketchWithHeap _ -> Category.TOP_K;
            case UnivMon _ -> Category.UNIVERSAL;
        };
    }

    /// The kind of question that a sketch answers.
    enum Category
    {
        QUANTILE("Quantile"),
        CARDINALITY("Cardinality"),
        FREQUENCY("Frequency"),
        TOP_K("TopK"),
        UNIVERSAL("Universal");

        private final String categoryName;

        Category(String categoryName)
        {
            this.categoryName = categoryName;
        }

        /// The category's permanent name.
        @Override
        public String toString()
        {
            return categoryName;
        }
    }

    record Kll(int k)
            implements SketchAlgorithm
    {
        public Kll
        {
            checkRange("kll k", k, 8, 65_535);
        }

        @Override
        public String toString()
        {
            return "kll(%s)".formatted(k);
        }
    }

    /// @param alpha the relative error of a quantile
    record DdSketch(double alpha)
            implements SketchAlgorithm
    {
        public DdSketch
        {
            checkArgument(alpha >= 0.0001 && alpha <= 0.5, "ddsketch alpha must be from 0.0001 to 0.5, but is %s", alpha);
        }

        @Override
        public String toString()
        {
            return "ddsketch(%s)".formatted(BigDecimal.valueOf(alpha).stripTrailingZeros().toPlainString());
        }
    }

    /// @param precision the base-two logarithm of the number of registers
    record Hll(int precision)
            implements SketchAlgorithm
    {
        public Hll
        {
            checkRange("hll precision", precision, 4, 21);
        }

        @Override
        public String toString()
        {
            return "hll(%s)".formatted(precision);
        }
    }

    record Theta(int k)
            implements SketchAlgorithm
    {
        public Theta
        {
            checkRange("theta k", k, 16, 1 << 21);
        }

        @Override
        public String toString()
        {
            return "theta(%s)".formatted(k);
        }
    }

    record Kmv(int k)
            implements SketchAlgorithm
    {
        public Kmv
        {
            checkRange("kmv k", k, 3, 1 << 21);
        }

        @Override
        public String toString()
        {
            return "kmv(%s)".formatted(k);
        }
    }

    record CountMin(int width, int depth)
            implements SketchAlgorithm
    {
        public CountMin
        {
            checkCounters("cms", width, depth);
        }

        @Override
        public String toString()
        {
            return "cms(%s, %s)".formatted(width, depth);
        }
    }

    record CountSketch(int width, int depth)
            implements SketchAlgorithm
    {
        public CountSketch
        {
            checkCounters("count_sketch", width, depth);
        }

        @Override
        public String toString()
        {
            return "count_sketch(%s, %s)".formatted(width, depth);
        }
    }

    record CountMinWithHeap(int width, int depth, int heapSize)
            implements SketchAlgorithm
    {
        public CountMinWithHeap
        {
            checkCounters("cms_heap", width, depth);
            checkHeap("cms_heap", heapSize);
        }

        @Override
        public String toString()
        {
            return "cms_heap(%s, %s, %s)".formatted(width, depth, heapSize);
        }
    }

    record CountSketchWithHeap(int width, int depth, int heapSize)
            implements SketchAlgorithm
    {
        public CountSketchWithHeap
        {
            checkCounters("count_sketch_heap", width, depth);
            checkHeap("count_sketch_heap", heapSize);
        }

        @Override
        public String toString()
        {
            return "count_sketch_heap(%s, %s, %s)".formatted(width, depth, heapSize);
        }
    }

    /// Each layer is a Count-Sketch, `rows` deep and `columns` wide, with a heap.
    record UnivMon(int heapSize, int rows, int columns, int layers)
            implements SketchAlgorithm
    {
        public UnivMon
        {
            checkHeap("univmon", heapSize);
            checkRange("univmon rows", rows, 1, 32);
            checkRange("univmon columns", columns, 1, MAX_COUNTERS);
            checkRange("univmon layers", layers, 1, 64);
            checkRange("univmon rows * columns * layers", (long) rows * columns * layers, 1, MAX_COUNTERS);
        }

        @Override
        public String toString()
        {
            return "univmon(%s, %s, %s, %s)".formatted(heapSize, rows, columns, layers);
        }
    }

    private static void checkCounters(String algorithm, int width, int depth)
    {
        checkRange(algorithm + " width", width, 1, MAX_COUNTERS);
        checkRange(algorithm + " depth", depth, 1, 32);
        checkRange(algorithm + " width * depth", (long) width * depth, 1, MAX_COUNTERS);
    }

    private static void checkHeap(String algorithm, int heapSize)
    {
        checkRange(algorithm + " heap size", heapSize, 1, 65_536);
    }
}
