package io.qfc.plugin.plan;

import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.StatisticsCodec;

import java.util.Base64;

import static io.airlift.slice.SizeOf.estimatedSizeOf;
import static io.airlift.slice.SizeOf.instanceSize;

/// Lets the statistics of a column travel in a split, in their stored form. That form keeps the two bounds only together.
public record SerializedStatistics(String base64)
{
    private static final int INSTANCE_SIZE = instanceSize(SerializedStatistics.class);

    public static SerializedStatistics of(ColumnStatistics statistics)
    {
        ByteWriter out = new ByteWriter();
        StatisticsCodec.write(statistics, out);
        return new SerializedStatistics(Base64.getEncoder().encodeToString(out.toSlice().getBytes()));
    }

    public ColumnStatistics read(DataType type)
    {
        return StatisticsCodec.read(type, new ByteReader(Slices.wrappedBuffer(Base64.getDecoder().decode(base64))));
    }

    long retainedBytes()
    {
        return INSTANCE_SIZE + estimatedSizeOf(base64);
    }
}
