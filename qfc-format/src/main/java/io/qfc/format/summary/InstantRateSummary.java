package io.qfc.format.summary;

import com.google.common.collect.Comparators;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// The rate of a counter between its last two points in time. Of samples at one time, the largest counts.
///
/// `body := uvar count (at most 2) | sample[count]`
final class InstantRateSummary
        extends Summary
        implements Input.CounterSamples, Readout.Value
{
    private @Nullable CounterSample previous;
    private @Nullable CounterSample latest;

    InstantRateSummary(SummaryFactory factory)
    {
        super(factory);
    }

    @Override
    public void add(double value, long epochMicros)
    {
        offer(new CounterSample(epochMicros, value));
    }

    private void offer(CounterSample sample)
    {
        if (latest == null || sample.epochMicros() > latest.epochMicros()) {
            previous = latest;
            latest = sample;
        }
        else if (sample.epochMicros() == latest.epochMicros()) {
            latest = Comparators.max(latest, sample);
        }
        else {
            previous = previous == null ? sample : Comparators.max(previous, sample);
        }
    }

    @Override
    public Optional<Scalar> value()
    {
        if (previous == null || latest == null) {
            return Optional.empty();
        }
        return Optional.of(StateValues.toScalar(previous.increaseTo(latest) / previous.secondsTo(latest)));
    }

    private List<CounterSample> samples()
    {
        return Stream.concat(Stream.ofNullable(previous), Stream.ofNullable(latest)).toList();
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES;
    }

    @Override
    void absorb(Summary other)
    {
        ((InstantRateSummary) other).samples().forEach(this::offer);
    }

    @Override
    void write(ByteWriter output)
    {
        List<CounterSample> samples = samples();
        output.writeVarint(samples.size());
        samples.forEach(sample -> sample.write(output));
    }

    @Override
    void read(ByteReader input)
    {
        int count = input.readCount("the number of samples", 2);
        for (int i = 0; i < count; i++) {
            offer(CounterSample.read(input));
        }
    }
}
