package io.qfc.format.layout;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.ByteArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.StructArray;
import io.qfc.format.expression.NullTest;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Member;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.Statistic;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static io.qfc.format.bytes.CorruptDataException.corrupt;

/// Structs stored by member, one child each, so that a member is read alone and has its own zone map.
public final class StructLayout
        implements LayoutKind
{
    /// Structs that are never null: the rows of a file.
    public static final StructLayout STRUCT = new StructLayout(3, "struct", false);
    /// Nested structs, flattened into columns beside each other. A last child of booleans is null
    /// where the struct is; members are null there too.
    public static final StructLayout FLAT_STRUCT = new StructLayout(4, "flat-struct", true);

    private static final Member PRESENCE = Member.of("(presence)", DataType.Primitive.BOOLEAN);

    private final int id;
    private final String name;
    private final boolean nullable;

    private StructLayout(int id, String name, boolean nullable)
    {
        this.id = id;
        this.name = name;
        this.nullable = nullable;
    }

    @Override
    public int id()
    {
        return id;
    }

    @Override
    public String name()
    {
        return name;
    }

    /// A writer that gives each child to the writer that `childWriter` makes for its position and type.
    public LayoutWriter writer(DataType type, BiFunction<Integer, Member, LayoutWriter> childWriter)
    {
        List<Member> children = children(type);
        return new Writer(IntStream.range(0, children.size()).mapToObj(child -> childWriter.apply(child, children.get(child))).toList());
    }

    @Override
    public LayoutReader open(Layout layout, DataType type, ReadContext context)
    {
        List<Member> children = children(type);
        layout.checkShape(0, children.size());
        List<LayoutReader> readers = IntStream.range(0, children.size())
                .mapToObj(child -> context.open(layout.alignedChild(child), children.get(child).type()))
                .toList();
        return new Reader(type, layout.rowCount(), readers, nullable);
    }

    @Override
    public Optional<Layout> member(Layout layout, int member, LayoutRegistry registry)
    {
        return Optional.of(layout.alignedChild(member));
    }

    @Override
    public Member describeChild(Layout layout, DataType type, int child)
    {
        List<Member> children = children(type);
        layout.checkShape(0, children.size());
        return children.get(child);
    }

    private List<Member> children(DataType type)
    {
        if (!(type instanceof DataType.Struct(List<Member> members))) {
            throw corrupt("a %s layout cannot hold type %s", name, type);
        }
        return nullable ? ImmutableList.<Member>builder().addAll(members).add(PRESENCE).build() : members;
    }

    private record Reader(DataType type, long rowCount, List<LayoutReader> children, boolean nullable)
            implements LayoutReader
    {
        @Override
        public ColumnArray project(long firstRow, RowMask mask)
        {
            List<ColumnArray> arrays = children.stream().map(child -> child.project(firstRow, mask)).toList();
            return nullable
                    ? new StructArray(mask.count(), arrays.subList(0, arrays.size() - 1), arrays.getLast().flatten().validity())
                    : new StructArray(mask.count(), arrays, null);
        }

        @Override
        public void filter(ValuePredicate predicate, long firstRow, RowMask mask)
        {
            if (nullable && predicate instanceof NullTest) {
                children.getLast().filter(predicate, firstRow, mask);
                return;
            }
            LayoutReader.super.filter(predicate, firstRow, mask);
        }

        @Override
        public ColumnStatistics statistics(RowRange rows)
        {
            Statistic<Long> nullCount = nullable ? children.getLast().statistics(rows).nullCount() : Statistic.exact(0L);
            return new ColumnStatistics(rows.length(), nullCount, Statistic.exact(0L), Statistic.unknown(), Statistic.unknown(), Statistic.unknown(), Statistic.unknown());
        }

        @Override
        public void collectSegments(RowRange rows, IntConsumer segmentIds)
        {
            children.forEach(child -> child.collectSegments(rows, segmentIds));
        }

        @Override
        public long nextBoundary(long row)
        {
            return children.stream().mapToLong(child -> child.nextBoundary(row)).min().orElse(rowCount);
        }

        @Override
        public long chunkEnd(long row)
        {
            return children.stream().mapToLong(child -> child.chunkEnd(row)).min().orElse(rowCount);
        }

        @Override
        public long decodedBytes(RowRange rows)
        {
            return children.stream().mapToLong(child -> child.decodedBytes(rows)).sum();
        }
    }

    private final class Writer
            implements LayoutWriter
    {
        private final List<LayoutWriter> children;
        private long rowCount;

        Writer(List<LayoutWriter> children)
        {
            this.children = children;
        }

        @Override
        public void write(ColumnArray array)
        {
            checkArgument(nullable || !array.mayHaveNulls(), "a struct layout cannot hold null rows");
            int memberCount = children.size() - (nullable ? 1 : 0);
            for (int member = 0; member < memberCount; member++) {
                children.get(member).write(ColumnArrays.member(array, member));
            }
            if (nullable) {
                children.getLast().write(ColumnArrays.mapValues(array, structs -> new ByteArray(new byte[structs.length()], structs.validity())));
            }
            rowCount += array.length();
        }

        @Override
        public Layout finish()
        {
            return Layout.of(StructLayout.this, rowCount, children.stream().map(LayoutWriter::finish).toList());
        }

        @Override
        public long retainedBytes()
        {
            return children.stream().mapToLong(LayoutWriter::retainedBytes).sum();
        }
    }
}
