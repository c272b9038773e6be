package io.qfc.format.array;

import java.math.BigInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Hashes a number by its mathematical value. A whole number that fits a long is mixed as it is.
/// Any other is a fraction, and is first reduced modulo the prime 2^61 - 1, where division by a
/// power of two or ten is a multiplication; so 7.5 reduces alike as a double and as a decimal.
/// The low 64 bits of its whole part are mixed in as well, to part numbers with equal residues.
final class NumberHash
{
    private static final int PRIME_BITS = 61;
    private static final long PRIME = (1L << PRIME_BITS) - 1;
    private static final BigInteger BIG_PRIME = BigInteger.valueOf(PRIME);
    /// Keeps a residue from hashing like the whole number with the same bits.
    private static final long RESIDUE_TAG = 0b101L << PRIME_BITS;
    private static final long NAN_TAG = 0b110L << PRIME_BITS;

    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10).limit(19).toArray();
    private static final long[] INVERSE_POWERS_OF_TEN = IntStream.rangeClosed(0, 38)
            .mapToLong(exponent -> BigInteger.TEN.pow(exponent).modInverse(BIG_PRIME).longValueExact())
            .toArray();

    private NumberHash() {}

    /// One step of SplitMix64, a bijection.
    static long mix(long value)
    {
        long hash = value + 0x9E37_79B9_7F4A_7C15L;
        hash = (hash ^ (hash >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        hash = (hash ^ (hash >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return hash ^ (hash >>> 31);
    }

    static long ofDouble(double value)
    {
        if (value == Math.rint(value) && value >= -0x1p63 && value < 0x1p63) {
            return mix((long) value);
        }
        if (!Double.isFinite(value)) {
            return mix(NAN_TAG | (Double.isNaN(value) ? 0 : value > 0 ? 1 : 2));
        }
        int exponent = Math.max(Math.getExponent(value), Double.MIN_EXPONENT) - (Double.PRECISION - 1);
        long significand = (long) Math.scalb(value, -exponent);
        long wholePart = exponent < 0 ? (long) value : exponent < Long.SIZE ? significand << exponent : 0;
        return ofFraction(Math.floorMod(significand, PRIME), 1L << Math.floorMod(exponent, PRIME_BITS), wholePart);
    }

    static long ofDecimal(long unscaled, int scale)
    {
        long power = scale < POWERS_OF_TEN.length ? POWERS_OF_TEN[scale] : 0;
        long wholePart = power == 0 ? 0 : unscaled / power;
        if (wholePart * power == unscaled) {
            return mix(wholePart);
        }
        return ofFraction(Math.floorMod(unscaled, PRIME), INVERSE_POWERS_OF_TEN[scale], wholePart);
    }

    static long ofDecimal(long high, long low, int scale)
    {
        if (high == low >> 63) {
            return ofDecimal(low, scale);
        }
        BigInteger unscaled = new Scalar.Wide(high, low).toBigInteger();
        BigInteger[] division = unscaled.divideAndRemainder(BigInteger.TEN.pow(scale));
        if (division[1].signum() == 0 && division[0].bitLength() < Long.SIZE) {
            return mix(division[0].longValueExact());
        }
        return ofFraction(unscaled.mod(BIG_PRIME).longValueExact(), INVERSE_POWERS_OF_TEN[scale], division[0].longValue());
    }

    /// The first two arguments are residues.
    private static long ofFraction(long numerator, long inverseDenominator, long wholePart)
    {
        long low = numerator * inverseDenominator;
        long high = Math.multiplyHigh(numerator, inverseDenominator);
        long residue = (low & PRIME) + (high << (Long.SIZE - PRIME_BITS) | low >>> PRIME_BITS);
        return mix(mix(RESIDUE_TAG | (residue >= PRIME ? residue - PRIME : residue)) + wholePart);
    }
}
