package io.qfc.plugin.plan;

import io.qfc.metastore.definition.PartitionField;
import io.qfc.metastore.manifest.DataFile;

import java.util.OptionalInt;

import static com.google.common.base.Preconditions.checkArgument;

/// A scan's promise that each split lies within one of `count` buckets of a column.
///
/// @param storedCount the number of buckets that the files have, a multiple of `count`
public record ScanBuckets(QfcColumnHandle.Stored column, int storedCount, int count)
{
    public ScanBuckets
    {
        checkArgument(count > 0 && storedCount % count == 0, "%s buckets cannot be read as %s", storedCount, count);
    }

    /// Buckets are ranges of hashes, so neighbours merge into the buckets of a smaller count. Nulls go with the first.
    public int bucketOf(DataFile file)
    {
        return Math.max(0, storedBucket(file).orElseThrow()) / (storedCount / count);
    }

    /// Whether the file was written with these buckets.
    public boolean covers(DataFile file)
    {
        return storedBucket(file).isPresent();
    }

    private OptionalInt storedBucket(DataFile file)
    {
        return file.partition().bucket(new PartitionField(column.fieldId(), PartitionField.Transform.BUCKET, storedCount));
    }

    @Override
    public String toString()
    {
        return " IN %s BUCKETS OF %s".formatted(count, column.name());
    }
}
