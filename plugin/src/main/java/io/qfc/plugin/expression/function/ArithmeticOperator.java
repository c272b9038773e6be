package io.qfc.plugin.expression.function;

import com.google.common.math.LongMath;

import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Optional;

/// The operators of arithmetic, on whole arrays.
enum ArithmeticOperator
{
    ADD("$add"),
    SUBTRACT("$subtract"),
    MULTIPLY("$multiply"),
    DIVIDE("$divide"),
    /// The division of decimals, which rounds a half away from zero. It comes after [#DIVIDE], and so is never found by name.
    ROUNDING_DIVIDE("$divide"),
    MODULO("$modulo");

    private final String function;

    ArithmeticOperator(String function)
    {
        this.function = function;
    }

    static Optional<ArithmeticOperator> named(String function)
    {
        return Arrays.stream(values()).filter(operator -> operator.function.equals(function)).findFirst();
    }

    /// Results wrap around, and a divisor of zero gives zero.
    long[] apply(long[] left, long[] right)
    {
        long[] results = new long[left.length];
        // A loop for each operator, so that it can be vectorised
        switch (this) {
            case ADD -> {
                for (int row = 0; row < results.length; row++) {
                    results[row] = left[row] + right[row];
                }
            }
            case SUBTRACT -> {
                for (int row = 0; row < results.length; row++) {
                    results[row] = left[row] - right[row];
                }
            }
            case MULTIPLY -> {
                for (int row = 0; row < results.length; row++) {
                    results[row] = left[row] * right[row];
                }
            }
            case DIVIDE -> Arrays.setAll(results, row -> right[row] == 0 ? 0 : left[row] / right[row]);
            case ROUNDING_DIVIDE -> Arrays.setAll(results, row -> right[row] == 0 ? 0 : LongMath.divide(left[row], right[row], RoundingMode.HALF_UP));
            case MODULO -> Arrays.setAll(results, row -> right[row] == 0 ? 0 : left[row] % right[row]);
        }
        return results;
    }

    double apply(double left, double right)
    {
        return switch (this) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE, ROUNDING_DIVIDE -> left / right;
            case MODULO -> left % right;
        };
    }

    boolean isDivision()
    {
        return this == DIVIDE || this == ROUNDING_DIVIDE;
    }

    /// Whether results never fall as one operand rises, short of an overflow.
    ///
    /// @param fixedIsPositive whether the operand that does not vary is greater than zero
    boolean keepsOrder(boolean rightVaries, boolean fixedIsPositive)
    {
        return switch (this) {
            case ADD -> true;
            case SUBTRACT -> !rightVaries;
            case MULTIPLY -> fixedIsPositive;
            case DIVIDE, ROUNDING_DIVIDE -> !rightVaries && fixedIsPositive;
            case MODULO -> false;
        };
    }
}
