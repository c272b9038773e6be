package io.qfc.format.schema;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// A column: plain values or summary state.
///
/// @param table the qualifier by which a [ColumnReference.Qualified] finds the field
public record Field(String name, FieldDataType type, boolean nullable, Optional<String> table)
{
    public Field
    {
        requireNonNull(name, "name is null");
        requireNonNull(type, "type is null");
        requireNonNull(table, "table is null");
    }

    /// A nullable field of plain values, without a qualifier.
    public static Field of(String name, DataType type)
    {
        return of(name, new FieldDataType.Plain(type));
    }

    /// A nullable field without a qualifier.
    public static Field of(String name, FieldDataType type)
    {
        return new Field(name, type, true, Optional.empty());
    }

    /// Empty if the field holds summary state.
    public Optional<DataType> plainType()
    {
        return type.plainType();
    }

    public DataType storageType()
    {
        return type.storageType();
    }

    public Field withName(String name)
    {
        return new Field(name, type, nullable, table);
    }

    public Field withNullable(boolean nullable)
    {
        return new Field(name, type, nullable, table);
    }

    public Field withTable(String table)
    {
        return new Field(name, type, nullable, Optional.of(table));
    }
}
