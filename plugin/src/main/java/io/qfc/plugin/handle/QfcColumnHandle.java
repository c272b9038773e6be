package io.qfc.plugin.handle;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;

import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// A column, or a member nested in the rows of one.
///
/// @param fieldId the column's permanent id; negative for a column that is not stored
/// @param name the column's name, followed by those of the members, with dots between
/// @param type the type at the end of the path
/// @param memberIds the permanent ids of the row members that lead from the column to the value
public record QfcColumnHandle(int fieldId, String name, Type type, List<Integer> memberIds)
        implements ColumnHandle
{
    /// The location of the row's data file.
    public static final QfcColumnHandle PATH = new QfcColumnHandle(-1, "$path", VARCHAR, List.of());

    /// Identifies a row to DELETE, UPDATE and MERGE: the name of its data file, and its position there.
    public static final QfcColumnHandle ROW_ID = new QfcColumnHandle(-2, "$row_id", RowType.rowType(RowType.field("file", VARCHAR), RowType.field("position", BIGINT)), List.of());

    public QfcColumnHandle
    {
        requireNonNull(name, "name is null");
        requireNonNull(type, "type is null");
        memberIds = ImmutableList.copyOf(memberIds);
    }

    public static QfcColumnHandle of(int fieldId, String name, Type type)
    {
        return new QfcColumnHandle(fieldId, name, type, List.of());
    }

    public QfcColumnHandle member(int memberId, String memberName, Type memberType)
    {
        return new QfcColumnHandle(fieldId, name + "." + memberName, memberType, ImmutableList.<Integer>builder().addAll(memberIds).add(memberId).build());
    }

    /// The id of the column, or of the member at the end of the path.
    public int leafId()
    {
        return memberIds.isEmpty() ? fieldId : memberIds.getLast();
    }

    @JsonIgnore
    public boolean isStored()
    {
        return fieldId >= 0;
    }

    @Override
    public String toString()
    {
        return name + ":" + type.getDisplayName();
    }
}
