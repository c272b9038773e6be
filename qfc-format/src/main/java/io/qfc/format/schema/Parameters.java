package io.qfc.format.schema;

import static com.google.common.base.Preconditions.checkArgument;

/// The checks that the parameters of types share.
final class Parameters
{
    /// At eight bytes each, this many counters take half of the largest value that a file holds.
    static final int MAX_COUNTERS = 1 << 22;

    private Parameters() {}

    static void checkRange(String what, long value, long minimum, long maximum)
    {
        checkArgument(value >= minimum && value <= maximum, "%s must be from %s to %s, but is %s", what, minimum, maximum, value);
    }

    /// Whether values of the type have an order and no parts.
    static boolean isScalar(DataType type)
    {
        return switch (type) {
            case DataType.Opaque _, DataType.ListOf _, DataType.MapOf _, DataType.Struct _ -> false;
            default -> type != DataType.Primitive.NULL;
        };
    }
}
