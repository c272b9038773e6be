package io.qfc.plugin.type;

import io.qfc.format.schema.FieldDataType;
import io.trino.spi.type.ParametricType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;

import java.util.List;
import java.util.Optional;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

/// The Trino types of summary state. Their blocks are variable-width and hold the state's bytes.
public final class StateTypes
{
    private StateTypes() {}

    public static List<Type> fixedTypes()
    {
        return StateKind.ALL.stream().filter(kind -> kind.parameterNames().isEmpty()).<Type>map(StateKind::example).toList();
    }

    public static List<ParametricType> parametricTypes()
    {
        return StateKind.ALL.stream().filter(kind -> !kind.parameterNames().isEmpty()).collect(toImmutableList());
    }

    /// Empty if `type` is a type of plain values.
    static Optional<FieldDataType> toState(Type type)
    {
        return type instanceof StateType state ? Optional.of(state.state()) : Optional.empty();
    }

    /// State without a Trino type of its own is presented as its bytes.
    static Type toTrinoType(FieldDataType.State state, TypeManager typeManager)
    {
        return StateKind.typeOf(state).map(type -> typeManager.getType(type.getTypeDescriptor())).orElse(VARBINARY);
    }
}
