package io.qfc.format.encoding;

import io.qfc.format.encoding.packing.Lanes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/// Maps the raw bits of floats to whole numbers and back. A value is `digits * 10^factor * 10^-exponent`,
/// multiplied in that order in double precision, and then rounded if it is a float32.
record AlpScale(boolean float64, int exponent, int factor)
{
    static final int MAX_EXPONENT = 18;

    private static final double[] POWERS = powers("1e");
    private static final double[] INVERSE_POWERS = powers("1e-");
    /// Every scale is tried on a few values, and the best few on the whole sample.
    private static final int SCREENED_VALUES = 16;
    private static final int FINALISTS = 8;

    private static double[] powers(String prefix)
    {
        return IntStream.rangeClosed(0, MAX_EXPONENT).mapToDouble(power -> Double.parseDouble(prefix + power)).toArray();
    }

    /// The scale under which `sample` takes the fewest bits.
    static AlpScale choose(boolean float64, long[] sample)
    {
        long[] few = new long[Math.min(SCREENED_VALUES, sample.length)];
        Arrays.setAll(few, i -> sample[i * sample.length / few.length]);

        record Trial(AlpScale scale, int bits) {}

        List<Trial> trials = new ArrayList<>();
        for (int exponent = 0; exponent <= MAX_EXPONENT; exponent++) {
            for (int factor = 0; factor <= exponent; factor++) {
                AlpScale scale = new AlpScale(float64, exponent, factor);
                trials.add(new Trial(scale, scale.estimateBits(few)));
            }
        }
        return trials.stream()
                .sorted(Comparator.comparingInt(Trial::bits))
                .limit(FINALISTS)
                .map(trial -> new Trial(trial.scale(), trial.scale().estimateBits(sample)))
                .min(Comparator.comparingInt(Trial::bits))
                .orElseThrow()
                .scale();
    }

    private int estimateBits(long[] values)
    {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        int exceptions = 0;
        for (long bits : values) {
            long digits = toDigits(bits);
            if (toBits(digits) == bits) {
                min = Math.min(min, digits);
                max = Math.max(max, digits);
            }
            else {
                exceptions++;
            }
        }
        return values.length * Lanes.width(max - min) + exceptions * (Short.SIZE + (float64 ? Long.SIZE : Integer.SIZE));
    }

    long countExceptions(long[] values)
    {
        return Arrays.stream(values).filter(bits -> !isExact(bits)).count();
    }

    boolean isExact(long bits)
    {
        return toBits(toDigits(bits)) == bits;
    }

    long toDigits(long bits)
    {
        double value = float64 ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
        double digits = Math.rint(value * POWERS[exponent] * INVERSE_POWERS[factor]);
        return float64 ? (long) digits : (long) (int) digits;
    }

    long toBits(long digits)
    {
        double value = (double) digits * POWERS[factor] * INVERSE_POWERS[exponent];
        return float64 ? Double.doubleToRawLongBits(value) : Float.floatToRawIntBits((float) value);
    }

    /// Replaces digits by the bits of float64 values.
    void toBits(long[] values, int count)
    {
        double up = POWERS[factor];
        double down = INVERSE_POWERS[exponent];
        for (int i = 0; i < count; i++) {
            values[i] = Double.doubleToRawLongBits((double) values[i] * up * down);
        }
    }

    /// Replaces digits by the bits of float32 values.
    void toBits(int[] values, int count)
    {
        double up = POWERS[factor];
        double down = INVERSE_POWERS[exponent];
        for (int i = 0; i < count; i++) {
            values[i] = Float.floatToRawIntBits((float) (values[i] * up * down));
        }
    }
}
