package io.qfc.format.schema;

import com.google.common.collect.ImmutableList;
import io.qfc.format.bytes.Limit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableList.toImmutableList;

/// The fields of a row, and what is known about the rows. Positions are zero-based and local to one schema.
///
/// @param timeIndex the position of the field that orders the rows in time
/// @param uniqueKeys sets of positions that are claimed, not checked, to identify a row
/// @param closed whether the fields are all there is; rows of an open schema may carry others
public record Schema(List<Field> fields, OptionalInt timeIndex, List<List<Integer>> uniqueKeys, boolean closed)
{
    public Schema
    {
        int fieldCount = Limit.COLUMNS.check(fields.size());
        fields = ImmutableList.copyOf(fields);
        uniqueKeys = uniqueKeys.stream().<List<Integer>>map(ImmutableList::copyOf).collect(toImmutableList());
        timeIndex.ifPresent(position -> checkPosition("time index", position, fieldCount));
        uniqueKeys.forEach(key -> key.forEach(position -> checkPosition("unique key position", position, fieldCount)));
    }

    /// An open schema without a time index or keys.
    public static Schema of(List<Field> fields)
    {
        return new Schema(fields, OptionalInt.empty(), List.of(), false);
    }

    public static Schema of(Field... fields)
    {
        return of(List.of(fields));
    }

    /// An open schema with a time index and no keys.
    public static Schema timeSeries(List<Field> fields, int timeIndex)
    {
        return new Schema(fields, OptionalInt.of(timeIndex), List.of(), false);
    }

    /// The schema of an operator's output, which lists all it emits: closed, with no keys.
    public static Schema lifted(List<Field> fields, OptionalInt timeIndex)
    {
        return new Schema(fields, timeIndex, List.of(), true);
    }

    public int size()
    {
        return fields.size();
    }

    public Field field(int position)
    {
        return fields.get(position);
    }

    /// The position of the first field with exactly this name.
    public OptionalInt positionOf(String name)
    {
        return IntStream.range(0, size()).filter(position -> field(position).name().equals(name)).findFirst();
    }

    public boolean isAllPlain()
    {
        return fields.stream().allMatch(field -> field.type() instanceof FieldDataType.Plain);
    }

    /// A row as it is stored, with state as opaque bytes.
    public DataType.Struct rowType()
    {
        return new DataType.Struct(fields.stream()
                .map(field -> new Member(field.name(), field.storageType(), field.nullable(), field.table()))
                .toList());
    }

    public Schema withUniqueKeys(List<List<Integer>> uniqueKeys)
    {
        return new Schema(fields, timeIndex, uniqueKeys, closed);
    }

    public Schema withClosed(boolean closed)
    {
        return new Schema(fields, timeIndex, uniqueKeys, closed);
    }

    /// The closed schema of the fields at `positions`, in that order. The time index and each
    /// unique key follow their fields, or are dropped if a field of theirs is.
    public Schema project(List<Integer> positions)
    {
        List<Field> projected = new ArrayList<>();
        Map<Integer, Integer> moved = new HashMap<>();
        for (int position : positions) {
            checkPosition("projected position", position, size());
            moved.putIfAbsent(position, projected.size());
            projected.add(field(position));
        }
        return new Schema(
                projected,
                timeIndex.stream().filter(moved::containsKey).map(moved::get).findFirst(),
                uniqueKeys.stream()
                        .filter(moved.keySet()::containsAll)
                        .map(key -> key.stream().map(moved::get).toList())
                        .toList(),
                true);
    }

    private static void checkPosition(String what, int position, int fieldCount)
    {
        checkArgument(position >= 0 && position < fieldCount, "%s %s is out of range for %s fields", what, position, fieldCount);
    }
}
