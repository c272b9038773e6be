package io.qfc.plugin.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.qfc.format.schema.DataType;
import io.qfc.plugin.type.Scalars;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.block.Block;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.TypeUtils.readNativeValue;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/// A value that a scan computes from a row. Conditions are expressions too, of type `boolean`.
///
/// Fields are named by their permanent ids and constants are compared by their bits, so two expressions are equal
/// exactly when they compute the same thing in the same way, whatever the columns are called at the time.
/// Only a [Joined] column also carries names. Renaming those makes it unequal, which costs no more than a miss in a cache.
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
        @JsonSubTypes.Type(value = ScanExpression.Field.class, name = "field"),
        @JsonSubTypes.Type(value = ScanExpression.Joined.class, name = "joined"),
        @JsonSubTypes.Type(value = ScanExpression.Constant.class, name = "constant"),
        @JsonSubTypes.Type(value = ScanExpression.Call.class, name = "call"),
})
public sealed interface ScanExpression
{
    Type type();

    /// The number of calls, fields and constants when it is written out in full. A large constant counts once more for each kilobyte.
    long size();

    /// An estimate that errs on the large side, since a unit of [#size] is a node or up to a kilobyte of a constant.
    default long retainedBytes()
    {
        return size() * Constant.BYTES_PER_UNIT_OF_SIZE;
    }

    /// The number of levels of calls.
    default int depth()
    {
        return this instanceof Call call ? 1 + call.arguments().stream().mapToInt(ScanExpression::depth).max().orElse(0) : 0;
    }

    /// The fields and the joined columns that it reads.
    default Set<ScanExpression> inputs()
    {
        return switch (this) {
            case Field _, Joined _ -> Set.of(this);
            case Constant _ -> Set.of();
            case Call call -> call.arguments().stream().flatMap(argument -> argument.inputs().stream()).collect(toImmutableSet());
        };
    }

    /// A column of the table, or a member that is reached from one through rows alone.
    record Field(int id, Type type)
            implements ScanExpression
    {
        @Override
        public long size()
        {
            return 1;
        }
    }

    /// A column of the row's match in a [Join], or null if it has none.
    ///
    /// @param join its position among the scan's
    /// @param table what EXPLAIN calls the dimension
    /// @param column over the dimension's scan
    record Joined(int join, String table, QfcColumnHandle.FromFields column)
            implements ScanExpression
    {
        String name()
        {
            return table + "." + column.name();
        }

        @Override
        public Type type()
        {
            return column.type();
        }

        @Override
        public long size()
        {
            return 1;
        }
    }

    /// A value of a scalar type, or the array of an IN list.
    record Constant(NullableValue value)
            implements ScanExpression
    {
        private static final int BYTES_PER_UNIT_OF_SIZE = 1024;

        public static Constant of(Type type, @Nullable Object value)
        {
            return new Constant(new NullableValue(type, value));
        }

        public static Constant text(String value)
        {
            return of(VARCHAR, utf8Slice(value));
        }

        @Override
        public Type type()
        {
            return value.getType();
        }

        @Override
        public long size()
        {
            long bytes = switch (value.getValue()) {
                case Slice text -> text.length();
                case Block list -> list.getSizeInBytes();
                case null, default -> 0;
            };
            return 1 + bytes / BYTES_PER_UNIT_OF_SIZE;
        }

        /// The members of a list.
        public List<Constant> elements()
        {
            Type elementType = ((ArrayType) type()).getElementType();
            Block list = (Block) value.getValue();
            return IntStream.range(0, list.getPositionCount()).mapToObj(position -> of(elementType, readNativeValue(elementType, list, position))).toList();
        }

        /// Under SQL's equality NaN would differ from itself, and the two zeros would be one constant.
        @Override
        public boolean equals(@Nullable Object other)
        {
            return other == this || (other instanceof Constant constant && type().equals(constant.type()) && bits().equals(constant.bits()));
        }

        /// A list is hashed by its length alone, since handles are hashed often and lists can be long.
        @Override
        public int hashCode()
        {
            return Objects.hash(type(), value.getValue() instanceof Block list ? list.getPositionCount() : bits());
        }

        private Object bits()
        {
            if (value.getValue() instanceof Block) {
                return elements();
            }
            return Optional.ofNullable(value.getValue()).map(present -> Scalars.toScalar(type(), present));
        }
    }

    /// @param function Trino's name for it, such as `date_trunc` or `$cast`
    record Call(String function, Type type, List<ScanExpression> arguments)
            implements ScanExpression
    {
        public static final String CAST = "$cast";
        public static final String TRY_CAST = "$try_cast";

        public Call
        {
            requireNonNull(function, "function is null");
            requireNonNull(type, "type is null");
            arguments = ImmutableList.copyOf(arguments);
        }

        @Override
        public long size()
        {
            return 1 + arguments.stream().mapToLong(ScanExpression::size).sum();
        }

        /// Whether this is a call of `name` with so many arguments.
        public boolean matches(String name, int argumentCount)
        {
            return function.equals(name) && arguments.size() == argumentCount;
        }

        /// The text of an argument, if it is a constant varchar.
        public Optional<String> constantText(int position)
        {
            return constant(position, Slice.class).filter(_ -> arguments.get(position).type() instanceof VarcharType).map(Slice::toStringUtf8);
        }

        /// The value of an argument of an integer type or an interval, if it is a constant other than null.
        public Optional<Long> constantLong(int position)
        {
            return constant(position, Long.class);
        }

        /// The value of an argument in Trino's native form, if it is a constant of that form.
        public <T> Optional<T> constant(int position, Class<T> form)
        {
            if (arguments.get(position) instanceof Constant(NullableValue constant) && form.isInstance(constant.getValue())) {
                return Optional.of(form.cast(constant.getValue()));
            }
            return Optional.empty();
        }

        /// The format's type for the arrays of the result.
        public DataType storageType()
        {
            return TypeMapping.toStorageType(type);
        }

        /// The format's type for the arrays of an argument.
        public DataType storageType(int position)
        {
            return TypeMapping.toStorageType(arguments.get(position).type());
        }
    }
}
