package io.qfc.metastore.definition;

import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;

import java.util.Optional;

/// A column of a table. It is NOT NULL unless its field is nullable.
///
/// @param defaultSql the SQL text of the value that an INSERT gives it when it names none
/// @param initialDefault what it reads as in files that lack it; empty for null. Only a widening changes it.
public record Column(FieldIds ids, Field field, Optional<String> comment, Optional<String> defaultSql, Optional<Scalar> initialDefault)
{
    public int id()
    {
        return ids.id();
    }

    public String name()
    {
        return field.name();
    }

    public DataType storageType()
    {
        return field.storageType();
    }

    Column withComment(Optional<String> comment)
    {
        return new Column(ids, field, comment, defaultSql, initialDefault);
    }

    Column withDefaultSql(Optional<String> defaultSql)
    {
        return new Column(ids, field, comment, defaultSql, initialDefault);
    }

    Column withField(Field field)
    {
        return new Column(ids, field, comment, defaultSql, initialDefault);
    }
}
