package io.qfc.metastore.manifest;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.Scalar;
import io.qfc.metastore.definition.PartitionField;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

import static com.google.common.base.Preconditions.checkArgument;

/// The partition of a data file, under the partitioning that it was written with.
///
/// @param values one for each field, empty for null, of the field's result type for the file's own schema
public record Partition(List<PartitionField> fields, List<Optional<Scalar>> values)
{
    public static final Partition NONE = new Partition(List.of(), List.of());

    public Partition
    {
        fields = ImmutableList.copyOf(fields);
        values = ImmutableList.copyOf(values);
        checkArgument(fields.size() == values.size(), "%s partition fields have %s values", fields.size(), values.size());
    }

    /// Empty unless `field` is one of this partition's and a bucket; -1 for the partition of nulls.
    public OptionalInt bucket(PartitionField field)
    {
        int position = fields.indexOf(field);
        if (position < 0 || field.transform() != PartitionField.Transform.BUCKET) {
            return OptionalInt.empty();
        }
        return OptionalInt.of(values.get(position).orElse(null) instanceof Scalar.Narrow(long bucket) ? (int) bucket : -1);
    }
}
