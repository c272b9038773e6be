package io.qfc.format.compute.aggregate;

import java.math.BigInteger;

/// The exact sum of a group does not fit its type.
public final class SumOverflowException
        extends ArithmeticException
{
    private static final long serialVersionUID = 1;

    private final boolean decimal;

    SumOverflowException(BigInteger sum, boolean decimal)
    {
        super("the sum %s does not fit %s".formatted(sum, decimal ? "38 digits" : "64 bits"));
        this.decimal = decimal;
    }

    public boolean isDecimal()
    {
        return decimal;
    }
}
