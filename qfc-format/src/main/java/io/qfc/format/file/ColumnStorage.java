package io.qfc.format.file;

import com.google.common.collect.ImmutableMap;
import io.qfc.format.layout.LayoutVisitor;
import io.qfc.format.layout.StructLayout;
import io.qfc.format.segment.ByteSource;
import io.qfc.format.segment.SegmentCache;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// How one column of a file is stored.
///
/// @param bytes the stored size of its segments, zone maps and dictionaries included
/// @param encodings how many of its arrays have each cascade of encodings, in order of first use
public record ColumnStorage(long bytes, Map<String, Integer> encodings)
{
    public ColumnStorage
    {
        encodings = ImmutableMap.copyOf(encodings);
    }

    /// Describes each column. This reads all of the file, since only a segment knows its encoding.
    public static List<ColumnStorage> of(QfcFile file, ByteSource source)
    {
        Collector collector = new Collector(file);
        file.newScan().walk(file.segments(source, SegmentCache.NONE), collector);
        return collector.columns.stream().map(column -> new ColumnStorage(column.segments().stream().mapToLong(id -> file.segment(id).length()).sum(), column.encodings())).toList();
    }

    private record Tally(Set<Integer> segments, Map<String, Integer> encodings) {}

    /// A column's nodes are those below one child of a struct of the file's rows.
    private static final class Collector
            implements LayoutVisitor
    {
        private static final int OUTSIDE = Integer.MAX_VALUE;

        private final List<Tally> columns;
        private int rowsDepth = OUTSIDE;
        private int column;

        Collector(QfcFile file)
        {
            columns = Stream.generate(() -> new Tally(new HashSet<>(), new LinkedHashMap<>())).limit(file.columnCount()).toList();
        }

        @Override
        public void enter(Node node)
        {
            if (node.depth() > rowsDepth) {
                column += node.depth() == rowsDepth + 1 ? 1 : 0;
                Tally tally = columns.get(column);
                tally.segments().addAll(node.layout().segments());
                node.encoding().ifPresent(encoding -> tally.encodings().merge(encoding, 1, Integer::sum));
            }
            else if (node.kind() == StructLayout.STRUCT) {
                rowsDepth = node.depth();
                column = -1;
            }
        }

        @Override
        public void leave(Node node)
        {
            if (node.depth() == rowsDepth) {
                rowsDepth = OUTSIDE;
            }
        }
    }
}
