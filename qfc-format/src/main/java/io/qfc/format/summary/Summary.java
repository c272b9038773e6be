package io.qfc.format.summary;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.FieldDataType;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/// The state of one aggregate over some rows. It is mutable and not thread-safe.
///
/// Values go in through the [Input] that its family implements, and answers come out through its [Readout]s.
/// A value or argument that the family cannot take is an [IllegalArgumentException],
/// and a total that outgrows its type is an [ArithmeticException].
public abstract class Summary
{
    /// Allowance for the fixed part of a summary: its own fields and those of the few small objects it holds.
    static final long BASE_BYTES = 160;

    private final SummaryFactory factory;

    Summary(SummaryFactory factory)
    {
        this.factory = requireNonNull(factory, "factory is null");
    }

    public final FieldDataType.State type()
    {
        return factory.type();
    }

    /// Adds the rows that `other` summarises. It is left as it was, and is not retained.
    public final void merge(Summary other)
    {
        checkSameType(other);
        absorb(other);
    }

    /// The state as it is stored.
    public final Slice toBytes()
    {
        return factory.seal(this::write);
    }

    /// The state as it passes between the steps of one aggregation. It keeps what [#toBytes] drops
    /// to save space, so that the result does not suffer from the way the rows were divided.
    public final Slice toPartialBytes()
    {
        return factory.seal(this::writePartial);
    }

    /// An estimate of the memory held, in constant time.
    public abstract long retainedBytes();

    final SummaryFactory factory()
    {
        return factory;
    }

    final void checkSameType(Summary other)
    {
        checkArgument(type().equals(other.type()), "%s cannot be combined with %s", type(), other.type());
    }

    /// @param other a summary of the same type, and so of the same class
    abstract void absorb(Summary other);

    abstract void write(ByteWriter output);

    void writePartial(ByteWriter output)
    {
        write(output);
    }

    /// Fills an empty summary from untrusted bytes in either form, checking sizes before allocating.
    abstract void read(ByteReader input);
}
