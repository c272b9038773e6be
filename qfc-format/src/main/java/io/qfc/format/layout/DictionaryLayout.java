package io.qfc.format.layout;

import io.qfc.format.array.Codes;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ConstantArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.IntArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.expression.LongRanges;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

import static io.qfc.format.bytes.CorruptDataException.corrupt;
import static java.lang.Math.toIntExact;

/// One dictionary over many chunks. The first child holds the entries, null among them if a row is
/// null; the second holds each row's index into them, as int32.
final class DictionaryLayout
        implements LayoutKind
{
    static final DictionaryLayout KIND = new DictionaryLayout();
    static final DataType CODE_TYPE = DataType.Primitive.INT32;

    private DictionaryLayout() {}

    @Override
    public int id()
    {
        return 5;
    }

    @Override
    public String name()
    {
        return "dictionary";
    }

    @Override
    public LayoutReader open(Layout layout, DataType type, ReadContext context)
    {
        layout.checkShape(0, 2);
        Layout entries = layout.children().getFirst();
        if (entries.kind() != FlatLayout.KIND.id() || entries.rowCount() == 0) {
            throw corrupt("a dictionary's entries are not one flat array");
        }
        LayoutReader entryReader = context.open(entries, type);
        int entryCount = toIntExact(entries.rowCount());
        int entrySegment = entries.segments().getFirst();
        Supplier<FlatArray> decode = () -> entryReader.project(0, RowMask.all(entryCount)).flatten();
        return new Reader(
                type,
                context.hold(entrySegment, () -> context.shared().get(layout, FlatArray.class, decode, FlatArray::retainedBytes), FlatArray::retainedBytes),
                entrySegment,
                entryReader.decodedBytes(new RowRange(0, entryCount)) / entryCount,
                context.open(layout.alignedChild(1), CODE_TYPE));
    }

    @Override
    public Member describeChild(Layout layout, DataType type, int child)
    {
        return child == 0 ? Member.of("entries", type) : Member.of("codes", CODE_TYPE);
    }

    private static final class Reader
            implements LayoutReader
    {
        private final DataType type;
        private final Supplier<FlatArray> dictionary;
        private final int entrySegment;
        private final long bytesPerEntry;
        private final LayoutReader codes;
        /// For each predicate seen, the codes of the entries that pass it.
        private final Map<ValuePredicate, ValueSet> passingCodes = new IdentityHashMap<>();

        Reader(DataType type, Supplier<FlatArray> dictionary, int entrySegment, long bytesPerEntry, LayoutReader codes)
        {
            this.type = type;
            this.dictionary = dictionary;
            this.entrySegment = entrySegment;
            this.bytesPerEntry = bytesPerEntry;
            this.codes = codes;
        }

        @Override
        public DataType type()
        {
            return type;
        }

        @Override
        public ColumnArray project(long firstRow, RowMask mask)
        {
            FlatArray entries = dictionary.get();
            ColumnArray rowCodes = codes.project(firstRow, mask);
            if (rowCodes instanceof ConstantArray constant) {
                return new ConstantArray(entries.take(checked(constant.value(), entries.length())), constant.length());
            }
            return new DictionaryArray(checked(rowCodes.flatten(), entries.length()), entries);
        }

        private static int[] checked(FlatArray array, int entryCount)
        {
            int[] values = ((IntArray) array).values();
            if (!Codes.areBelow(values, values.length, entryCount) || array.nullCount() > 0) {
                throw corrupt("a code is null or past its dictionary of %s entries", entryCount);
            }
            return values;
        }

        @Override
        public void filter(ValuePredicate predicate, long firstRow, RowMask mask)
        {
            ValueSet passing = passingCodes.computeIfAbsent(predicate, _ -> ValueSet.of(CODE_TYPE, LongRanges.of(predicate.matches(dictionary.get()))));
            switch (passing.integerRanges().orElseThrow().judge(0, dictionary.get().length() - 1)) {
                case NONE -> mask.clear();
                case SOME -> codes.filter(passing, firstRow, mask);
                case ALL -> {}
            }
        }

        @Override
        public void collectSegments(RowRange rows, IntConsumer segmentIds)
        {
            segmentIds.accept(entrySegment);
            codes.collectSegments(rows, segmentIds);
        }

        @Override
        public long nextBoundary(long row)
        {
            return codes.nextBoundary(row);
        }

        @Override
        public long decodedBytes(RowRange rows)
        {
            return bytesPerEntry * rows.length();
        }
    }
}
