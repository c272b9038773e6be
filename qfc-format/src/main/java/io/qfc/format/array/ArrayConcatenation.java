package io.qfc.format.array;

import com.google.common.collect.Lists;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.Math.toIntExact;

final class ArrayConcatenation
{
    private ArrayConcatenation() {}

    static ColumnArray concat(List<? extends ColumnArray> arrays)
    {
        checkArgument(!arrays.isEmpty(), "nothing to concatenate");
        if (arrays.size() == 1) {
            return arrays.getFirst();
        }
        if (arrays.getFirst() instanceof DictionaryArray first && arrays.stream().allMatch(array -> array instanceof DictionaryArray coded && coded.dictionary() == first.dictionary())) {
            IntArray codes = (IntArray) concat(parts(arrays, DictionaryArray.class, coded -> new IntArray(coded.codes(), null)));
            return new DictionaryArray(codes.values(), first.dictionary());
        }

        List<FlatArray> parts = arrays.stream().map(ColumnArray::flatten).toList();
        int length = toIntExact(parts.stream().mapToLong(FlatArray::length).sum());
        long[] validity = validity(parts, length);
        return switch (parts.getFirst()) {
            case ByteArray _ -> new ByteArray(integers(parts, new byte[length]), validity);
            case ShortArray _ -> new ShortArray(integers(parts, new short[length]), validity);
            case IntArray _ -> new IntArray(integers(parts, new int[length]), validity);
            case LongArray _ -> new LongArray(integers(parts, new long[length]), validity);
            case WideArray _ -> {
                LongArray halves = (LongArray) concat(parts(parts, WideArray.class, wide -> new LongArray(wide.values(), null)));
                yield new WideArray(halves.values(), validity);
            }
            case BinaryArray _ -> binary(parts(parts, BinaryArray.class, part -> part), length, validity);
            case ListArray _ -> new ListArray(
                    offsets(parts(parts, ListArray.class, ListArray::offsets), length),
                    concat(parts(parts, ListArray.class, ListArray::elements)),
                    validity);
            case StructArray struct -> new StructArray(
                    length,
                    IntStream.range(0, struct.members().size())
                            .mapToObj(member -> concat(parts(parts, StructArray.class, part -> part.members().get(member))))
                            .toList(),
                    validity);
        };
    }

    private static <A, T> List<T> parts(List<? extends ColumnArray> arrays, Class<A> kind, Function<A, T> part)
    {
        return arrays.stream().map(kind::cast).map(part).toList();
    }

    private static long @Nullable [] validity(List<FlatArray> parts, int length)
    {
        if (parts.stream().noneMatch(FlatArray::mayHaveNulls)) {
            return null;
        }
        long[] validity = new long[Bitmaps.wordCount(length)];
        int row = 0;
        for (FlatArray part : parts) {
            long[] partValidity = part.validity();
            if (partValidity == null) {
                Bitmaps.setRange(validity, row, part.length());
            }
            else {
                Bitmaps.orInto(partValidity, validity, row);
            }
            row += part.length();
        }
        return validity;
    }

    private static <T> T integers(List<FlatArray> parts, T target)
    {
        int row = 0;
        for (FlatArray part : parts) {
            System.arraycopy(((IntegerArray) part).buffer(), 0, target, row, part.length());
            row += part.length();
        }
        return target;
    }

    private static BinaryArray binary(List<BinaryArray> parts, int length, long @Nullable [] validity)
    {
        int[] offsets = offsets(Lists.transform(parts, BinaryArray::offsets), length);
        byte[] data = new byte[offsets[length]];
        int row = 0;
        for (BinaryArray part : parts) {
            System.arraycopy(part.data(), part.offsets()[0], data, offsets[row], offsets[row + part.length()] - offsets[row]);
            row += part.length();
        }
        return new BinaryArray(data, offsets, validity);
    }

    private static int[] offsets(List<int[]> parts, int length)
    {
        int[] offsets = new int[length + 1];
        int row = 0;
        for (int[] part : parts) {
            int count = part.length - 1;
            Offsets.append(part, 0, count, offsets, row);
            row += count;
            checkArgument(offsets[row] >= 0, "the arrays are too large to concatenate");
        }
        return offsets;
    }
}
