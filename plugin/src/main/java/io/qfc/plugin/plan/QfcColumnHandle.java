package io.qfc.plugin.plan;

import com.fasterxml.jackson.annotation.JsonCreator;
import io.qfc.metastore.definition.TableDefinition;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// A column that a [Plan] returns.
public sealed interface QfcColumnHandle
        extends ColumnHandle
{
    /// The location of the row's data file.
    Hidden PATH = new Hidden("$path", VARCHAR);
    /// Identifies a row to DELETE, UPDATE and MERGE: the name of its data file, and its position there.
    Hidden ROW_ID = new Hidden("$row_id", RowType.rowType(RowType.field("file", VARCHAR), RowType.field("position", BIGINT)));

    /// The engine writes the class of every column handle into its JSON, but reads that only for its own interface.
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static QfcColumnHandle of(ColumnHandle handle)
    {
        return (QfcColumnHandle) handle;
    }

    /// The column that has the values of an expression over `table`.
    static FromFields of(ScanExpression expression, TableDefinition table)
    {
        String name = new ExpressionFormatter(table).format(expression);
        return expression instanceof ScanExpression.Field(int id, Type type) ? new Stored(id, name, type) : new Computed(name, expression);
    }

    /// What EXPLAIN calls it.
    String name();

    Type type();

    /// A column whose value follows from the stored fields of one row.
    sealed interface FromFields
            extends QfcColumnHandle
    {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static FromFields of(ColumnHandle handle)
        {
            return (FromFields) handle;
        }

        ScanExpression expression();
    }

    /// A column of the table, or a member that is reached from one through rows alone.
    ///
    /// @param fieldId the permanent id of the column or the member
    /// @param name the column's name, followed by those of the members, with dots between
    record Stored(int fieldId, String name, Type type)
            implements FromFields
    {
        @Override
        public ScanExpression expression()
        {
            return new ScanExpression.Field(fieldId, type);
        }

        @Override
        public String toString()
        {
            return describe(this);
        }
    }

    record Computed(String name, ScanExpression expression)
            implements FromFields
    {
        @Override
        public Type type()
        {
            return expression.type();
        }

        @Override
        public String toString()
        {
            return describe(this);
        }
    }

    /// [#PATH] or [#ROW_ID], which say where a row is stored.
    record Hidden(String name, Type type)
            implements QfcColumnHandle
    {
        @Override
        public String toString()
        {
            return describe(this);
        }
    }

    /// The result of the aggregate at `position` in a [Plan.Aggregate].
    record Aggregated(int position, String name, Type type)
            implements QfcColumnHandle
    {
        @Override
        public String toString()
        {
            return describe(this);
        }
    }

    private static String describe(QfcColumnHandle column)
    {
        return column.name() + ":" + column.type().getDisplayName();
    }
}
