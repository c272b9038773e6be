package io.qfc.format.summary;

/// The quantiles of the standard normal distribution, by Acklam's rational approximation (relative error about 1e-9).
final class StandardNormal
{
    private static final double TAIL = 0.02425;
    private static final double[] CENTRE_NUMERATOR = {-39.69683028665376, 220.9460984245205, -275.9285104469687, 138.357751867269, -30.66479806614716, 2.506628277459239};
    private static final double[] CENTRE_DENOMINATOR = {-54.47609879822406, 161.5858368580409, -155.6989798598866, 66.80131188771972, -13.28068155288572, 1};
    private static final double[] TAIL_NUMERATOR = {-0.007784894002430293, -0.3223964580411365, -2.400758277161838, -2.549732539343734, 4.374664141464968, 2.938163982698783};
    private static final double[] TAIL_DENOMINATOR = {0.007784695709041462, 0.3224671290700398, 2.445134137142996, 3.754408661907416, 1};

    private StandardNormal() {}

    static double quantile(double fraction)
    {
        if (fraction > 0.5) {
            return -quantile(1 - fraction);
        }
        if (fraction == 0) {
            return Double.NEGATIVE_INFINITY;
        }
        if (fraction < TAIL) {
            double x = Math.sqrt(-2 * Math.log(fraction));
            return polynomial(TAIL_NUMERATOR, x) / polynomial(TAIL_DENOMINATOR, x);
        }
        double offset = fraction - 0.5;
        return offset * polynomial(CENTRE_NUMERATOR, offset * offset) / polynomial(CENTRE_DENOMINATOR, offset * offset);
    }

    private static double polynomial(double[] coefficients, double x)
    {
        double sum = 0;
        for (double coefficient : coefficients) {
            sum = sum * x + coefficient;
        }
        return sum;
    }
}
