package io.qfc.format.segment;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;

final class TestLargeOffsets
{
    /// The file is sparse, so it takes no room.
    @Test
    void testSegmentsPastFourGigabytes(@TempDir Path directory)
            throws IOException
    {
        long start = (5L << 30) - 3;
        Path file = directory.resolve("large");
        List<SegmentLocation> locations;
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SPARSE)) {
            SegmentWriter writer = new SegmentWriter(Channels.newOutputStream(channel.position(start)), start, new SegmentOptions(CodecPolicy.NONE, CodecPolicy.NONE, 1, false));
            Stream.of("first", "second").forEach(text -> writer.write(utf8Slice(text), SegmentSink.Content.DATA));
            locations = writer.finish();
        }

        try (ByteSource read = ByteSource.open(file); ByteSource mapped = ByteSource.map(file)) {
            for (ByteSource source : List.of(read, mapped)) {
                SegmentSource segments = new SegmentReader(source, new PackedSegmentMap(PackedSegmentMap.pack(locations), source.length()), SegmentCache.NONE);
                segments.expect(BitSet.valueOf(new long[] {0b11}));
                assertThat(List.of(segments.read(1), segments.read(0))).containsExactly(utf8Slice("second"), utf8Slice("first"));
            }
        }
    }
}
