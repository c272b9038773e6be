package io.qfc.format.schema;

import com.google.common.collect.ImmutableList;

import java.util.Arrays;
import java.util.List;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

/// A column's position in a schema, followed by the positions of struct members within it.
public record FieldPath(List<Integer> positions)
{
    public FieldPath
    {
        positions = ImmutableList.copyOf(positions);
        checkArgument(!positions.isEmpty(), "a path needs a column");
        checkArgument(positions.stream().allMatch(position -> position >= 0), "negative position in %s", positions);
    }

    public static FieldPath of(int... positions)
    {
        return new FieldPath(Arrays.stream(positions).boxed().toList());
    }

    public int column()
    {
        return positions.getFirst();
    }

    /// The positions below the column; empty for a whole column.
    public List<Integer> members()
    {
        return positions.subList(1, positions.size());
    }

    public FieldPath child(int member)
    {
        return new FieldPath(ImmutableList.<Integer>builder().addAll(positions).add(member).build());
    }

    /// This path, followed by the paths of all struct members below it, depth first.
    ///
    /// @param type the type at the end of this path
    public List<FieldPath> withDescendants(DataType type)
    {
        ImmutableList.Builder<FieldPath> paths = ImmutableList.<FieldPath>builder().add(this);
        if (type instanceof DataType.Struct(List<Member> members)) {
            for (int member = 0; member < members.size(); member++) {
                paths.addAll(child(member).withDescendants(members.get(member).type()));
            }
        }
        return paths.build();
    }

    /// The type at the end of this path, given the type of its column.
    public DataType typeWithin(DataType columnType)
    {
        DataType type = columnType;
        for (int member : members()) {
            checkArgument(type instanceof DataType.Struct, "path %s leads into %s, which is no struct", this, type);
            type = type.children().get(member);
        }
        return type;
    }

    @Override
    public String toString()
    {
        return positions.stream().map(String::valueOf).collect(joining(".", "#", ""));
    }
}
