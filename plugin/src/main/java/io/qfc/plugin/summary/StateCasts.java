package io.qfc.plugin.summary;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.summary.Summary;
import io.qfc.plugin.type.StateNames;
import io.qfc.plugin.type.StateType;
import io.trino.spi.TrinoException;
import io.trino.spi.function.ScalarOperator;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;

import static io.qfc.plugin.summary.ForSummaries.STATE;
import static io.trino.spi.StandardErrorCode.INVALID_CAST_ARGUMENT;
import static io.trino.spi.function.OperatorType.CAST;

/// The templates of the casts between state and its bytes, both of which check the bytes.
public final class StateCasts
{
    private StateCasts() {}

    @ScalarOperator(CAST)
    @ForSummaries(Summary.class)
    @SqlType(STATE)
    public static Slice fromVarbinary(@TypeParameter(STATE) Type type, @SqlType(StandardTypes.VARBINARY) Slice bytes)
    {
        return validate(type, bytes);
    }

    @ScalarOperator(CAST)
    @ForSummaries(Summary.class)
    @SqlType(StandardTypes.VARBINARY)
    public static Slice toVarbinary(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state)
    {
        return validate(type, state);
    }

    private static Slice validate(Type type, Slice bytes)
    {
        try {
            ((StateType) type).summaries().read(bytes, StateNames::sqlName);
            return bytes;
        }
        catch (FormatException e) {
            throw new TrinoException(INVALID_CAST_ARGUMENT, "Cannot cast between varbinary and %s: %s".formatted(type.getDisplayName(), e.getMessage()), e);
        }
    }
}
