package io.qfc.plugin.expression;

import io.qfc.format.expression.Expression;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.Column;
import io.qfc.metastore.definition.FieldIds;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

import static java.util.Objects.requireNonNull;

/// Rewrites expressions over a table's fields as expressions over one file's. Fields are matched by
/// id: one that the file lacks becomes its default, and one of an older type is converted.
public final class FileExpressions
{
    private final TableDefinition definition;
    private final FileSchema file;

    public FileExpressions(TableDefinition definition, FileSchema file)
    {
        this.definition = requireNonNull(definition, "definition is null");
        this.file = requireNonNull(file, "file is null");
    }

    public Expression rewrite(Expression expression)
    {
        return expression.substitute(this::resolve);
    }

    /// Stored values in a type that theirs has since been widened to. If the types are nested, they have one shape.
    public static Expression widen(Expression stored, DataType wanted)
    {
        FieldIds ids = FieldIds.assign(wanted, new AtomicInteger()::incrementAndGet);
        return NestedConversion.between(ids, stored.type(), ids, wanted)
                .<Expression>map(conversion -> new Expression.Call(conversion, List.of(stored)))
                .orElse(stored);
    }

    private Expression resolve(Expression.Reference reference)
    {
        FileSchema.Located wanted = definition.fileSchema().fieldAt(reference.path());
        int id = wanted.ids().id();
        FileSchema.Located stored = file.find(id).orElse(null);
        if (stored == null) {
            return new Expression.Literal(reference.type(), definition.findColumn(id).flatMap(Column::initialDefault).orElse(null));
        }
        Expression field = new Expression.Reference(stored.path(), stored.type() instanceof DataType.Opaque ? reference.type() : stored.type());
        return NestedConversion.between(stored.ids(), stored.type(), wanted.ids(), wanted.type())
                .<Expression>map(conversion -> new Expression.Call(conversion, List.of(field)))
                .orElse(field);
    }
}
