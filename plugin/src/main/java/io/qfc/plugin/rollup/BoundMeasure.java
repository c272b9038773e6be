package io.qfc.plugin.rollup;

import com.google.common.collect.Lists;
import io.qfc.format.compute.aggregate.AggregateFunction;
import io.qfc.format.expression.Expression;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.summary.SummaryMerge;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.Rollup;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.expression.aggregate.AggregateLibrary;
import io.qfc.plugin.expression.function.BoundFunction;
import io.qfc.plugin.expression.function.CastToDouble;
import io.qfc.plugin.expression.function.EngineEvaluator;
import io.qfc.plugin.expression.function.FunctionLibrary;
import io.qfc.plugin.expression.function.WideningCast;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DoubleType.DOUBLE;

/// A rollup's measure in the types of one schema.
///
/// @param arguments over that schema's fields, with the casts that the engine would add in a query
public record BoundMeasure(Rollup.Measure measure, AggregateFunction function, List<Expression> arguments)
{
    /// Empty if a scan has no such aggregate for the fields' types.
    ///
    /// @param schema the table's own, or that of one of its files
    public static Optional<BoundMeasure> bind(Rollup.Measure measure, TableDefinition table, FileSchema schema)
    {
        List<Expression> fields = measure.arguments().stream().<Expression>map(id -> reference(schema, id)).toList();
        if (measure.function().equals("summary_merge") && !measure.distinct() && fields.size() == 1) {
            return table.findColumn(measure.arguments().getFirst())
                    .map(column -> column.field().type() instanceof FieldDataType.State state ? new BoundMeasure(measure, new SummaryMerge(state), fields) : null);
        }
        return bind(measure, fields).or(() -> bindAfterCast(measure, fields, BIGINT)).or(() -> bindAfterCast(measure, fields, DOUBLE));
    }

    static Expression.Reference reference(FileSchema schema, int fieldId)
    {
        return schema.field(fieldId).reference();
    }

    private static Optional<BoundMeasure> bind(Rollup.Measure measure, List<Expression> arguments)
    {
        return AggregateLibrary.bind(measure.function(), measure.distinct(), Lists.transform(arguments, Expression::type))
                .map(function -> new BoundMeasure(measure, function, arguments));
    }

    /// The engine widens an integer to `bigint`, and any number to `double`, for a function that takes nothing else.
    private static Optional<BoundMeasure> bindAfterCast(Rollup.Measure measure, List<Expression> fields, Type target)
    {
        Optional<Type> source = fields.size() == 1 ? TypeMapping.toSpiType(fields.getFirst().type()) : Optional.empty();
        return source.map(type -> new ScanExpression.Call(ScanExpression.Call.CAST, target, List.of(new ScanExpression.Field(measure.arguments().getFirst(), type))))
                .flatMap(cast -> FunctionLibrary.bind(cast, EngineEvaluator.NONE))
                .map(BoundFunction::function)
                .filter(cast -> cast instanceof WideningCast || cast instanceof CastToDouble)
                .flatMap(cast -> bind(measure, List.of(new Expression.Call(cast, fields))));
    }

    /// Whether state that was stored in these types still holds in those of `widened`. Values in the state can be widened
    /// too, but a sketch has hashed them, and the hash of a decimal or of a `real` changes with its width.
    boolean survivesWideningTo(BoundMeasure widened)
    {
        if (function.stateTypes().stream().noneMatch(DataType.Opaque.class::isInstance)) {
            return true;
        }
        DataType from = function.argumentTypes().getFirst();
        DataType to = widened.function().argumentTypes().getFirst();
        return from.physicalType() == to.physicalType() || (from instanceof DataType.Primitive && from != DataType.Primitive.FLOAT32);
    }
}
