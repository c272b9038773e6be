package io.qfc.plugin.foreign.text;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.fuzz.FuzzTarget;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.foreign.value.PageReader;
import io.trino.spi.ErrorType;
import io.trino.spi.Page;
import io.trino.spi.TrinoException;
import io.trino.type.JsonType;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkState;
import static com.google.common.collect.ImmutableSet.toImmutableSet;

/// A text file, `csv` or `json`: finding its dialect and its types, and then reading it.
public record TextTarget(String name)
        implements FuzzTarget
{
    @Override
    public List<Slice> seeds()
    {
        Stream<String> seeds = name.equals("csv")
                ? Stream.of(
                "id,name,price,day,ok\n1,\"a, \"\"b\"\"\n c\",2.50,2026-01-31,true\n2,,-1e3,2026-02-01,false\n",
                "\uFEFFA title\r\n\r\nTag;Betrag;Zeit\r\n31.01.2026;1.234,50;31.01.2026 13:05:00\r\n01.02.2026;-0,5;01.02.2026 1:05:00\r\n",
                "at\tcode\tbig\tseen\n2026-01-31T13:05:00.123456789+01:00\t007\t123456789012345678901234\tJan 31, 2026\n\\N\t1\t0.1\tFeb 1, 2026\n")
                : Stream.of(
                "{\"id\": 1, \"tags\": [\"a\", null], \"at\": \"2026-01-31 13:05:00\", \"box\": {\"w\": 1.5, \"in\": [[1], []]}}\n{\"id\": 2, \"box\": null}\n",
                "[{\"Mixed\": 1, \"n\": 123456789012345678901234.5}, {\"Mixed\": {\"a\": \"\\u00e9\"}, \"day\": \"31/1/2026\", \"ok\": true}]");
        return seeds.map(Slices::utf8Slice).toList();
    }

    @Override
    public boolean accepts(Slice input)
            throws IOException
    {
        ByteSource file = ByteSource.of(name, input);
        try {
            TextSampler sampler = new TextSampler(TextOptions.DEFAULT, 1);
            TextLayout layout = name.equals("csv") ? sampler.addCsv(file, FileCompression.NONE) : sampler.addJson(file, FileCompression.NONE);
            List<ForeignColumn> columns = sampler.columns(name, Map.of(), JsonType.JSON);
            Set<String> names = columns.stream().map(ForeignColumn::name).collect(toImmutableSet());
            try (PageReader reader = new TextPageReader(file, layout, TextRange.all(file), columns, names)) {
                long rowCount = 0;
                for (Page page = reader.next(); page != null; page = reader.next()) {
                    rowCount += page.getPositionCount();
                }
                checkState(rowCount <= input.length(), "there are more rows than bytes");
            }
            return true;
        }
        catch (TrinoException e) {
            checkState(e.getErrorCode().getType() != ErrorType.INTERNAL_ERROR && e.getMessage().contains(name), "the error does not blame the file: %s", e);
            return false;
        }
    }
}
