package io.qfc.format.array;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;
import static io.airlift.slice.SizeOf.sizeOf;

/// Structs, by member. Every member has the struct's length and is null wherever the struct is,
/// so a member can be used without its parent.
public final class StructArray
        extends FlatArray
{
    private final List<ColumnArray> members;

    public StructArray(int length, List<? extends ColumnArray> members, long @Nullable [] validity)
    {
        super(length, validity);
        this.members = ImmutableList.copyOf(members);
        for (ColumnArray member : this.members) {
            checkArgument(member.length() == length, "a member has %s rows, not %s", member.length(), length);
        }
    }

    public List<ColumnArray> members()
    {
        return members;
    }

    @Override
    public PhysicalType physicalType()
    {
        return PhysicalType.STRUCT;
    }

    @Override
    public StructArray withValidity(long @Nullable [] validity)
    {
        return new StructArray(length(), members, validity);
    }

    @Override
    public StructArray slice(int offset, int length)
    {
        return coversAll(offset, length) ? this : new StructArray(length, Lists.transform(members, member -> member.slice(offset, length)), sliceValidity(offset, length));
    }

    @Override
    public StructArray take(int[] rows)
    {
        return new StructArray(rows.length, Lists.transform(members, member -> member.take(rows)), takeValidity(rows));
    }

    @Override
    public long valueBytes(int offset, int length)
    {
        return members.stream().mapToLong(member -> member.valueBytes(offset, length)).sum();
    }

    @Override
    public long retainedBytes()
    {
        return members.stream().mapToLong(ColumnArray::retainedBytes).sum() + sizeOf(validity());
    }

    @Override
    public Scalar scalar(int row)
    {
        throw new UnsupportedOperationException("a struct is not a scalar");
    }
}
