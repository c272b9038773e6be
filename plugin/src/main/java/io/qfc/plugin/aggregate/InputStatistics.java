package io.qfc.plugin.aggregate;

import io.airlift.slice.Slices;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.schema.DataType;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.StatisticsCodec;

import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;

/// The statistics of an aggregation's input columns over some rows.
record InputStatistics(long rowCount, List<ColumnStatistics> columns)
{
    InputStatistics merge(List<DataType> types, InputStatistics other)
    {
        return new InputStatistics(
                rowCount + other.rowCount,
                IntStream.range(0, columns.size()).mapToObj(column -> columns.get(column).merge(types.get(column), other.columns.get(column))).toList());
    }

    /// `uvar rowCount | statistics[columns]`, in Base64. It only travels in splits.
    String encode()
    {
        ByteWriter out = new ByteWriter();
        out.writeVarint(rowCount);
        columns.forEach(column -> StatisticsCodec.write(column, out));
        return Base64.getEncoder().encodeToString(out.toSlice().getBytes());
    }

    static InputStatistics decode(List<DataType> types, String text)
    {
        ByteReader in = new ByteReader(Slices.wrappedBuffer(Base64.getDecoder().decode(text)));
        return new InputStatistics(in.readVarint(), types.stream().map(type -> StatisticsCodec.read(type, in)).toList());
    }
}
