package io.qfc.format.expression;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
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
        return switch (this) {
            case Reference reference -> replacement.apply(reference);
            case Literal literal -> literal;
            case Call(ScalarFunction function, List<Expression> arguments) -> new Call(function, Lists.transform(arguments, argument -> argument.substitute(replacement)));
        };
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
            return arguments.stream().flatMap(argument -> argument.fields().stream()).collect(toImmutableSet());
        }

        @Override
        public ColumnArray evaluate(Function<FieldPath, ColumnArray> fields, int rowCount)
        {
            return function.apply(arguments.stream().map(argument -> argument.evaluate(fields, rowCount)).toList());
        }

        @Override
        public ColumnStatistics statistics(Function<FieldPath, ColumnStatistics> fields, long rowCount)
        {
            return function.statistics(arguments.stream().map(argument -> argument.statistics(fields, rowCount)).toList());
        }
    }
}
