package io.qfc.plugin.handle;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// A column, a member nested in the rows of one, or a value that the scan computes.
///
/// @param fieldId the column's permanent id; negative for a column that is not stored
/// @param name the column's name, followed by those of the members, with dots between
/// @param type the type at the end of the path
/// @param memberIds the permanent ids of the row members that lead from the column to the value
/// @param formula how a computed column follows from stored ones. Inside an `Optional` it would lose its kind in the engine's JSON.
public record QfcColumnHandle(int fieldId, String name, Type type, List<Integer> memberIds, @Nullable Term formula)
        implements ColumnHandle
{
    /// The location of the row's data file.
    public static final QfcColumnHandle PATH = of(-1, "$path", VARCHAR);

    /// Identifies a row to DELETE, UPDATE and MERGE: the name of its data file, and its position there.
    public static final QfcColumnHandle ROW_ID = of(-2, "$row_id", RowType.rowType(RowType.field("file", VARCHAR), RowType.field("position", BIGINT)));

    private static final int COMPUTED_ID = -3;
    private static final int FIRST_AGGREGATE_ID = -4;

    public QfcColumnHandle
    {
        requireNonNull(name, "name is null");
        requireNonNull(type, "type is null");
        memberIds = ImmutableList.copyOf(memberIds);
    }

    public static QfcColumnHandle of(int fieldId, String name, Type type)
    {
        return new QfcColumnHandle(fieldId, name, type, List.of(), null);
    }

    /// The column that has the term's values.
    public static QfcColumnHandle computed(Term term)
    {
        return term instanceof Term.Column(QfcColumnHandle column) ? column : new QfcColumnHandle(COMPUTED_ID, term.toString(), term.type(), List.of(), term);
    }

    static QfcColumnHandle aggregate(int position, String name, Type type)
    {
        return of(FIRST_AGGREGATE_ID - position, name, type);
    }

    public QfcColumnHandle member(int memberId, String memberName, Type memberType)
    {
        return new QfcColumnHandle(fieldId, name + "." + memberName, memberType, ImmutableList.<Integer>builder().addAll(memberIds).add(memberId).build(), null);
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

    /// Whether the column is stored, or computed row by row from stored ones.
    @JsonIgnore
    public boolean isFromFields()
    {
        return isStored() || formula != null;
    }

    /// Empty unless the column is computed.
    public Optional<Term> term()
    {
        return Optional.ofNullable(formula);
    }

    @Override
    public String toString()
    {
        return name + ":" + type.getDisplayName();
    }
}
