package io.qfc.format.summary;

import com.google.common.collect.ImmutableMap;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.format.schema.FieldDataType.StatisticalModel;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/// A normal, log-normal or exponential distribution, fitted to the first two moments of the
/// values or, for the log-normal, of their logarithms.
///
/// `body := uvar count | f64 mean | f64 sum of squared deviations`
final class ModelSummary
        extends Summary
        implements Input.Numbers,
                   Readout.Parameters,
                   Readout.Quantiles
{
    private enum Family
    {
        NORMAL,
        LOG_NORMAL,
        EXPONENTIAL,
    }

    private static final Map<StatisticalModel, Family> FAMILIES = Map.of(
            StatisticalModel.NORMAL, Family.NORMAL,
            StatisticalModel.LOG_NORMAL, Family.LOG_NORMAL,
            StatisticalModel.EXPONENTIAL, Family.EXPONENTIAL);

    private final Family family;
    private long count;
    private double mean;
    private double squaredDeviations;

    ModelSummary(SummaryFactory factory, StatisticalModel model)
    {
        super(factory);
        family = Optional.ofNullable(FAMILIES.get(model)).orElseThrow(() -> UnsupportedFormatException.unknown("model family", model.family()));
    }

    @Override
    public void add(double value)
    {
        StateValues.checkFinite(value);
        if ((family == Family.LOG_NORMAL && value <= 0) || (family == Family.EXPONENTIAL && value < 0)) {
            throw new IllegalArgumentException("%s needs values %s, but one is %s".formatted(type(), family == Family.LOG_NORMAL ? "above 0" : "of 0 or more", value));
        }
        addMoments(1, family == Family.LOG_NORMAL ? Math.log(value) : value, 0);
    }

    /// The pairwise update of Chan, Golub and LeVeque, which does not cancel when the mean is large.
    private void addMoments(long otherCount, double otherMean, double otherSquaredDeviations)
    {
        if (otherCount == 0) {
            return;
        }
        long sum = Math.addExact(count, otherCount);
        double difference = otherMean - mean;
        double shift = difference * ((double) otherCount / sum);
        mean += shift;
        squaredDeviations += otherSquaredDeviations + difference * (shift * count);
        count = sum;
        if (!Double.isFinite(mean) || !Double.isFinite(squaredDeviations)) {
            throw new ArithmeticException("the moments of %s do not fit a double".formatted(type()));
        }
    }

    /// The sample standard deviation, as SQL's `stddev`.
    private double deviation()
    {
        return count < 2 ? 0 : Math.sqrt(squaredDeviations / (count - 1));
    }

    @Override
    public Map<String, Double> parameters()
    {
        if (count == 0) {
            return Map.of();
        }
        return switch (family) {
            case NORMAL -> ImmutableMap.of("count", (double) count, "mean", mean, "stddev", deviation());
            case LOG_NORMAL -> ImmutableMap.of("count", (double) count, "mu", mean, "sigma", deviation());
            case EXPONENTIAL -> ImmutableMap.of("count", (double) count, "rate", 1 / mean);
        };
    }

    @Override
    public OptionalDouble quantile(double fraction)
    {
        StateValues.checkFraction(fraction);
        if (count == 0) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(switch (family) {
            case NORMAL -> normalQuantile(fraction);
            case LOG_NORMAL -> Math.exp(normalQuantile(fraction));
            case EXPONENTIAL -> mean == 0 ? 0 : mean * Math.abs(Math.log1p(-fraction));
        });
    }

    private double normalQuantile(double fraction)
    {
        return deviation() == 0 ? mean : mean + deviation() * StandardNormal.quantile(fraction);
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES;
    }

    @Override
    void absorb(Summary other)
    {
        ModelSummary that = (ModelSummary) other;
        addMoments(that.count, that.mean, that.squaredDeviations);
    }

    @Override
    void write(ByteWriter output)
    {
        output.writeVarint(count);
        StateValues.writeDouble(output, mean);
        StateValues.writeDouble(output, squaredDeviations);
    }

    @Override
    void read(ByteReader input)
    {
        count = input.readLongCount("the number of values", Long.MAX_VALUE);
        mean = StateValues.readFinite(input);
        squaredDeviations = StateValues.readFinite(input);
        StateValues.expect(squaredDeviations >= 0 && (family != Family.EXPONENTIAL || mean >= 0), "a model has a negative moment");
    }
}
