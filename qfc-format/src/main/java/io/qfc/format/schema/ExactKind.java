package io.qfc.format.schema;

/// The aggregates whose state gives an exact answer.
public enum ExactKind
{
    SUM("Sum"),
    COUNT("Count"),
    MIN("Min"),
    MAX("Max"),
    /// The growth of a counter that may be reset.
    INCREASE("Increase"),
    /// The increase per second.
    RATE("Rate"),
    /// The rate between the last two samples.
    INSTANT_RATE("IRate");

    private final String kindName;

    ExactKind(String kindName)
    {
        this.kindName = kindName;
    }

    boolean isTyped()
    {
        return this == SUM || this == MIN || this == MAX;
    }

    boolean accepts(DataType valueType)
    {
        return valueType == DataType.Primitive.FLOAT64 || switch (this) {
            case SUM -> valueType == DataType.Primitive.INT64 || valueType instanceof DataType.Decimal;
            case MIN, MAX -> Parameters.isScalar(valueType);
            case COUNT, INCREASE, RATE, INSTANT_RATE -> false;
        };
    }

    /// The kind's permanent name.
    @Override
    public String toString()
    {
        return kindName;
    }
}
