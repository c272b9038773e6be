package io.qfc.format.file;

import io.qfc.format.array.BinaryArray;
import io.qfc.format.array.ColumnArray;
import io.qfc.format.array.DictionaryArray;
import io.qfc.format.array.FlatArray;
import io.qfc.format.encoding.DictionaryBuilder;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.PhysicalType;
import org.jspecify.annotations.Nullable;

/// Turns a column of few distinct strings into codes as it arrives. Statistics, sketches and encodings would each
/// look at every string; this way only the coder does.
final class LabelCoder
{
    private static final int MAX_LABELS = 1024;
    private static final int MAX_LABEL_BYTES = 64 << 10;
    /// Values that are larger on average are not copied to find out how many they are.
    private static final int MAX_MEAN_BYTES = 128;

    /// Null once the column has proved to have too many.
    private @Nullable DictionaryBuilder labels;
    private @Nullable FlatArray dictionary;

    LabelCoder(DataType type)
    {
        this.labels = type.physicalType() == PhysicalType.BINARY ? DictionaryBuilder.of(type) : null;
    }

    ColumnArray code(ColumnArray array)
    {
        if (labels == null || !(array instanceof BinaryArray) || array.length() < MAX_LABELS) {
            return array;
        }
        int[] codes = array.valueBytes(0, array.length()) / array.length() > MAX_MEAN_BYTES ? null : labels.add(array);
        if (codes == null || labels.size() > MAX_LABELS || labels.valueBytes() > MAX_LABEL_BYTES) {
            labels = null;
            dictionary = null;
            return array;
        }
        if (dictionary == null || dictionary.length() < labels.size()) {
            dictionary = labels.build();
        }
        return new DictionaryArray(codes, dictionary);
    }

    long retainedBytes()
    {
        return labels == null || dictionary == null ? 0 : labels.retainedBytes() + dictionary.retainedBytes();
    }
}
