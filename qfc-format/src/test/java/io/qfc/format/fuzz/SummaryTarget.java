package io.qfc.format.fuzz;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.schema.FieldDataType;
import io.qfc.format.summary.Summary;
import io.qfc.format.summary.SummaryFactory;
import io.qfc.format.summary.TestingSummaries;

import java.util.ArrayList;
import java.util.List;

/// Summary state of every kind: `u8 kind | state`.
public record SummaryTarget(String name)
        implements FuzzTarget
{
    private static final List<FieldDataType.State> KINDS = TestingSummaries.everyKind();
    private static final List<Summary> OTHERS = KINDS.stream().map(type -> TestingSummaries.filled(type, 600, 700)).toList();

    @Override
    public List<Slice> seeds()
    {
        List<Slice> seeds = new ArrayList<>();
        for (int kind = 0; kind < KINDS.size(); kind++) {
            for (int rows : List.of(0, 1, 5, 20, 500)) {
                ByteWriter seed = new ByteWriter();
                seed.writeByte(kind);
                seed.writeSlice(TestingSummaries.filled(KINDS.get(kind), 0, rows).toPartialBytes());
                seeds.add(seed.toSlice());
            }
        }
        return seeds;
    }

    @Override
    public boolean accepts(Slice input)
    {
        if (input.length() == 0) {
            return false;
        }
        int kind = input.getUnsignedByte(0) % KINDS.size();
        SummaryFactory factory = new SummaryFactory(KINDS.get(kind));
        try {
            TestingSummaries.use(factory, factory.read(Fuzzer.reseal(input.slice(1, input.length() - 1))), OTHERS.get(kind));
            return true;
        }
        catch (FormatException _) {
            return false;
        }
    }
}
