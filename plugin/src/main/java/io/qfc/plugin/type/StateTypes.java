package io.qfc.plugin.type;

import io.qfc.format.schema.FieldDataType;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeManager;

import java.util.Optional;

import static io.trino.spi.type.VarbinaryType.VARBINARY;

/// The Trino types of summary state. Their blocks are variable-width and hold the state's bytes.
final class StateTypes
{
    private StateTypes() {}

    /// Empty if `type` is a type of plain values.
    static Optional<FieldDataType> toState(Type type)
    {
        return Optional.empty();
    }

    /// State without a Trino type of its own is presented as its bytes.
    static Type toTrinoType(FieldDataType.State state, TypeManager typeManager)
    {
        return VARBINARY;
    }
}
