package io.qfc.format.encoding;

/// Finds and removes a factor that values have in common, as timestamps of whole minutes do.
/// Distances from the base are unsigned. Multiplying by a modular inverse stands in for exact division.
final class Divisors
{
    private Divisors() {}

    /// The greatest divisor of every value's distance from `base`, or one if all are zero.
    static long common(long[] values, long base)
    {
        long divisor = 0;
        int row = 0;
        while (row < values.length && divisor != 1) {
            divisor = gcd(divisor, values[row] - base);
            row = divisor == 0 || divisor == 1 ? row + 1 : firstIndivisible(values, row + 1, base, divisor);
        }
        return divisor == 0 ? 1 : divisor;
    }

    private static int firstIndivisible(long[] values, int from, long base, long divisor)
    {
        int twos = Long.numberOfTrailingZeros(divisor);
        long inverse = inverse(divisor >>> twos);
        long largestQuotient = Long.divideUnsigned(-1, divisor);
        for (int row = from; row < values.length; row++) {
            if (Long.compareUnsigned(Long.rotateRight((values[row] - base) * inverse, twos), largestQuotient) > 0) {
                return row;
            }
        }
        return values.length;
    }

    /// Each value's distance from `base`, divided by a [common][#common] divisor.
    static long[] divide(long[] values, long base, long divisor)
    {
        int twos = Long.numberOfTrailingZeros(divisor);
        long inverse = inverse(divisor >>> twos);
        long[] quotients = new long[values.length];
        for (int row = 0; row < values.length; row++) {
            quotients[row] = ((values[row] - base) >>> twos) * inverse;
        }
        return quotients;
    }

    private static long gcd(long first, long second)
    {
        return second == 0 ? first : gcd(second, Long.remainderUnsigned(first, second));
    }

    /// The inverse modulo 2^64. An odd number is its own inverse to three bits, and each Newton step doubles that.
    private static long inverse(long odd)
    {
        long inverse = odd;
        for (int step = 0; step < 5; step++) {
            inverse *= 2 - odd * inverse;
        }
        return inverse;
    }
}
