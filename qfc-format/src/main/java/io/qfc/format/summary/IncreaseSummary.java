package io.qfc.format.summary;

import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/// The increase of a counter from its first sample to its last, or that increase per second.
///
/// A reset shows only between neighbours in time, and rows arrive in any order, so every sample is held,
/// as a span of one instant, until the state is stored as a single span. Spans that overlap have lost
/// the samples that would order them, and are refused.
///
/// ```
/// body := uvar count | span[count]
/// span := sample first | sample last | f64 increase
/// ```
final class IncreaseSummary
        extends Summary
        implements Input.CounterSamples, Readout.Value
{
    static final int RETAINED_SPAN_BYTES = 104;

    private static final int STORED_SPAN_BYTES = 2 * CounterSample.BYTES + Double.BYTES;

    private final boolean perSecond;
    private final List<Span> spans = new ArrayList<>();

    private record Span(CounterSample first, CounterSample last, double increase)
    {
        Span followedBy(Span next)
        {
            if (next.first.epochMicros() < last.epochMicros()) {
                throw new IllegalArgumentException("increases and rates merge only over separate times of one counter, but two states overlap at "
                        + Instant.EPOCH.plus(next.first.epochMicros(), ChronoUnit.MICROS));
            }
            return new Span(first, next.last, increase + last.increaseTo(next.first) + next.increase);
        }
    }

    IncreaseSummary(SummaryFactory factory, boolean perSecond)
    {
        super(factory);
        this.perSecond = perSecond;
    }

    @Override
    public void add(double value, long epochMicros)
    {
        CounterSample sample = new CounterSample(epochMicros, value);
        spans.add(new Span(sample, sample, 0));
    }

    @Override
    public Optional<Scalar> value()
    {
        return whole()
                .filter(span -> !perSecond || span.first().epochMicros() < span.last().epochMicros())
                .map(span -> StateValues.toScalar(perSecond ? span.increase() / span.first().secondsTo(span.last()) : span.increase()));
    }

    private Optional<Span> whole()
    {
        return spans.stream()
                .sorted(Comparator.comparingLong((Span span) -> span.first().epochMicros())
                        .thenComparingLong(span -> span.last().epochMicros())
                        .thenComparing(Span::first))
                .reduce(Span::followedBy);
    }

    @Override
    public long retainedBytes()
    {
        return BASE_BYTES + (long) spans.size() * RETAINED_SPAN_BYTES;
    }

    @Override
    void absorb(Summary other)
    {
        spans.addAll(((IncreaseSummary) other).spans);
    }

    @Override
    void write(ByteWriter output)
    {
        writeSpans(output, whole().stream().toList());
    }

    @Override
    void writePartial(ByteWriter output)
    {
        writeSpans(output, spans);
    }

    private static void writeSpans(ByteWriter output, List<Span> spans)
    {
        output.writeVarint(spans.size());
        for (Span span : spans) {
            span.first().write(output);
            span.last().write(output);
            StateValues.writeDouble(output, span.increase());
        }
    }

    @Override
    void read(ByteReader input)
    {
        int count = input.readCount("the number of spans", input.remaining() / STORED_SPAN_BYTES);
        for (int i = 0; i < count; i++) {
            Span span = new Span(CounterSample.read(input), CounterSample.read(input), StateValues.readDouble(input));
            StateValues.expect(span.first().epochMicros() <= span.last().epochMicros(), "a span ends before it starts");
            spans.add(span);
        }
    }
}
