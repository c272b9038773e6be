package io.qfc.plugin.handle;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.google.common.collect.ImmutableList;
import io.qfc.format.array.Scalar;
import io.qfc.plugin.type.Scalars;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.type.Type;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/// A value that the connector computes from a row. It is what a handle carries to workers, where it
/// is compiled to an expression of the format.
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
        @JsonSubTypes.Type(value = Term.Column.class, name = "column"),
        @JsonSubTypes.Type(value = Term.Constant.class, name = "constant"),
        @JsonSubTypes.Type(value = Term.Call.class, name = "call"),
})
public sealed interface Term
{
    Type type();

    record Column(QfcColumnHandle handle)
            implements Term
    {
        @Override
        public Type type()
        {
            return handle.type();
        }

        @Override
        public String toString()
        {
            return handle.name();
        }
    }

    record Constant(NullableValue value)
            implements Term
    {
        @Override
        public Type type()
        {
            return value.getType();
        }

        @Override
        public String toString()
        {
            return SqlText.value(type(), value.getValue());
        }

        /// By bits: under SQL's equality NaN would differ from itself, and the two zeros would be one constant.
        @Override
        public boolean equals(Object other)
        {
            return other instanceof Constant constant && type().equals(constant.type()) && bits().equals(constant.bits());
        }

        @Override
        public int hashCode()
        {
            return Objects.hash(type(), bits());
        }

        private Optional<Scalar> bits()
        {
            return Optional.ofNullable(value.getValue()).map(present -> Scalars.toScalar(type(), present));
        }
    }

    /// @param function Trino's name for it, such as `date_trunc` or `$cast`
    record Call(String function, Type type, List<Term> arguments)
            implements Term
    {
        public static final String CAST = "$cast";

        private static final Map<String, String> OPERATORS = Map.of("$add", "+", "$subtract", "-", "$multiply", "*", "$divide", "/", "$modulo", "%");

        public Call
        {
            requireNonNull(function, "function is null");
            requireNonNull(type, "type is null");
            arguments = ImmutableList.copyOf(arguments);
        }

        @Override
        public String toString()
        {
            if (function.equals(CAST)) {
                return "CAST(%s AS %s)".formatted(arguments.getFirst(), type.getDisplayName());
            }
            if (OPERATORS.containsKey(function)) {
                return "(%s %s %s)".formatted(arguments.getFirst(), OPERATORS.get(function), arguments.getLast());
            }
            return arguments.stream().map(Term::toString).collect(joining(", ", function.replace("$", "") + "(", ")"));
        }
    }
}
