package io.qfc.format.fuzz;

import io.airlift.slice.Slice;
import io.qfc.format.array.RowMask;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.encoding.ArrayEncoder;
import io.qfc.format.encoding.EncodedArray;
import io.qfc.format.encoding.EncodingGoal;
import io.qfc.format.encoding.EncodingRegistry;
import io.qfc.format.encoding.TestingColumn;
import io.qfc.format.schema.DataType;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/// An array whose outermost encoding is the one named; its children may have any: `u8 type | u16 rows | body`.
public record DecoderTarget(String name)
        implements FuzzTarget
{
    /// In the order of their ids.
    static final List<String> ENCODINGS = List.of("plain", "constant", "nullable", "list", "struct", "bitpacked", "run_length", "delta", "dictionary", "alp", "fsst", "halves");

    private static final int HEADER_BYTES = 3;
    private static final int MAX_ROWS = 4095;
    private static final List<DataType> TYPES = TestingColumn.all().stream().map(TestingColumn::type).distinct().toList();

    @Override
    public List<Slice> seeds()
    {
        List<Slice> seeds = new ArrayList<>();
        for (TestingColumn column : TestingColumn.all()) {
            for (int rows : column.cascade().startsWith(name) || name.equals("plain") ? List.of(3, 150, 1100) : List.<Integer>of()) {
                Slice encoded = new ArrayEncoder(EncodingRegistry.standard(), EncodingGoal.FAST).encode(column.type(), column.generate(1, rows));
                if (encoded.getByte(0) == id() && encoded.length() < 16 << 10) {
                    ByteWriter seed = new ByteWriter();
                    List.of(TYPES.indexOf(column.type()), rows, rows >> Byte.SIZE).forEach(seed::writeByte);
                    seed.writeSlice(encoded.slice(1, encoded.length() - 1));
                    seeds.add(seed.toSlice());
                }
            }
        }
        return seeds;
    }

    @Override
    public boolean accepts(Slice input)
    {
        if (input.length() < HEADER_BYTES) {
            return false;
        }
        DataType type = TYPES.get(input.getUnsignedByte(0) % TYPES.size());
        int rows = input.getUnsignedShort(1) & MAX_ROWS;
        Slice bytes = input.slice(HEADER_BYTES - 1, input.length() - HEADER_BYTES + 1);
        bytes.setByte(0, id());

        int offset = rows / 7;
        List<Consumer<EncodedArray>> uses = new ArrayList<>(List.of(array -> Use.rows(array.decode(0, rows), rows), EncodedArray::describe));
        for (long pattern : List.of(0x7777_7777_7777_7777L, 1L)) {
            RowMask mask = RowMask.all(rows - offset);
            mask.retain(LongStream.generate(() -> pattern).limit(mask.words().length).toArray());
            uses.add(array -> Use.rows(array.decode(offset, mask), mask.count()));
            Use.predicates(type).forEach(predicate -> uses.add(array -> array.refine(predicate, offset, mask.copy())));
        }

        // Values are validated when they are first needed, so each use may be the first
        boolean accepted = true;
        for (Consumer<EncodedArray> use : uses) {
            EncodedArray array = null;
            try {
                array = EncodingRegistry.standard().open(type, rows, bytes);
                use.accept(array);
            }
            catch (FormatException _) {
                accepted = false;
            }
            if (array == null) {
                break;
            }
        }
        return accepted;
    }

    private int id()
    {
        return ENCODINGS.indexOf(name) + 1;
    }
}
