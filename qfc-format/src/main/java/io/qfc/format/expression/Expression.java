package io.qfc.format.expression;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.ColumnArrays;
import io.qfc.format.array.Scalar;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Set;
import java.util.function.Function;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// A value computed from the fields of a row.
public sealed interface Expression
{
    DataType type();

    /// The fields that it reads, in order of first use.
    Set<FieldPath> fields();

    ColumnArray evaluate(Function<FieldPath, ColumnArray> fields, int rowCount);

    ColumnStatistics statistics(Function<FieldPath, ColumnStatistics> fields, long rowCount);

    /// This expression with each reference replaced by another expression of its type.
    default Expression substitute(Function<Reference, Expression> replacement)
    {
        ExpressionFold<Expression> substitution = new ExpressionFold<>(
                leaf -> leaf instanceof Reference reference ? replacement.apply(reference) : leaf,
                (call, arguments) -> new Call(call.function(), arguments));
        return substitution.apply(this);
    }

    record Reference(FieldPath path, DataType type)
            implements Expression
    {
        @Override
        public Set<FieldPath> fields()
        {
            return Set.of(path);
        }

        @Override
        public ColumnArray evaluate(Function<FieldPath, ColumnArray> fields, int rowCount)
        {
            return fields.apply(path);
        }

        @Override
        public ColumnStatistics statistics(Function<FieldPath, ColumnStatistics> fields, long rowCount)
        {
            return fields.apply(path);
        }
    }

    record Literal(DataType type, @Nullable Scalar value)
            implements Expression
    {
        @Override
        public Set<FieldPath> fields()
        {
            return Set.of();
        }

        @Override
        public ColumnArray evaluate(Function<FieldPath, ColumnArray> fields, int rowCount)
        {
            return ColumnArrays.constant(type, value, rowCount);
        }

        @Override
        public ColumnStatistics statistics(Function<FieldPath, ColumnStatistics> fields, long rowCount)
        {
            return ColumnStatistics.constant(type, value, rowCount);
        }
    }

    record Call(ScalarFunction function, List<Expression> arguments)
            implements Expression
    {
        public Call
        {
            arguments = ImmutableList.copyOf(arguments);
            checkArgument(!arguments.isEmpty(), "a call needs an argument");
        }

        @Override
        public DataType type()
        {
            return function.resultType();
        }

        @Override
        public Set<FieldPath> fields()
        {
            return new ExpressionFold<Set<FieldPath>>(Expression::fields, (_, sets) -> sets.stream().flatMap(Set::stream).collect(toImmutableSet())).apply(this);
        }

        @Override
        public ColumnArray evaluate(Function<FieldPath, ColumnArray> fields, int rowCount)
        {
            return new ExpressionEvaluator(List.of(this)).startBatch(fields, rowCount).evaluate(0);
        }

        @Override
        public ColumnStatistics statistics(Function<FieldPath, ColumnStatistics> fields, long rowCount)
        {
            return new ExpressionFold<ColumnStatistics>(leaf -> leaf.statistics(fields, rowCount), (call, known) -> call.function().statistics(known)).apply(this);
        }
    }
}
