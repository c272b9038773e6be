package io.qfc.format.qfc1;

import com.google.common.collect.ImmutableList;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.format.container.FileFrame;
import io.qfc.format.segment.SegmentLocation;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

import static io.qfc.format.qfc1.HandmadeFile.hex;
import static io.qfc.format.qfc1.HandmadeFile.patch;
import static java.lang.Math.toIntExact;
import static org.assertj.core.api.Assertions.assertThat;

/// A file with one kind of damage. All are made here from the project's own files, so they need nothing beside the checkout.
///
/// @param cause a part of the message with which the file must be refused
public record DamagedFile(String name, Slice bytes, String cause)
{
    /// Damage to each part of a version 1 file: its frame, its footer and its chunks.
    public static List<DamagedFile> version1()
            throws IOException
    {
        Slice sound = Qfc1Sample.golden("encodings").bytes();
        return ImmutableList.<DamagedFile>builder()
                .addAll(ofFrame("v1", sound))
                .add(new DamagedFile("v1 head of version 2", patch(sound, 3, "32"), "does not start with the magic"))
                .add(new DamagedFile("v1 tail of version 2", patch(sound, sound.length() - 1, "32"), "does not start with the magic"))
                .addAll(ofFooter(sound))
                .addAll(ofLastRowGroup(sound))
                .addAll(handmade())
                .build();
    }

    /// Damage to the magics and the footer's length, which both versions have.
    public static List<DamagedFile> ofFrame(String version, Slice sound)
    {
        int size = sound.length();
        Slice footerOfWholeFile = sound.copy();
        footerOfWholeFile.setInt(size - FileFrame.TRAILER_BYTES, size);
        return List.of(
                new DamagedFile(version + " head magic", patch(sound, 0, "50"), "does not start with the magic"),
                new DamagedFile(version + " tail magic", patch(sound, size - 4, "50"), "does not end with a qfc magic"),
                new DamagedFile(version + " later version", patch(sound, size - 1, "33"), "unknown format version 3"),
                new DamagedFile(version + " truncated", sound.slice(0, size / 2), "it is truncated"),
                new DamagedFile(version + " nearly empty", sound.slice(0, 8), "it has only 8 bytes"),
                new DamagedFile(version + " empty", Slices.EMPTY_SLICE, "it has only 0 bytes"),
                new DamagedFile(version + " footer of the whole file", footerOfWholeFile, "the footer length is " + size),
                new DamagedFile(version + " footer past the end", patch(sound, size - 8, "00000100"), "the footer length is 65536"),
                new DamagedFile(version + " longest footer", patch(sound, size - 8, "ffffffff"), "the footer length is 4294967295"));
    }

    public Path saveIn(Path directory)
            throws IOException
    {
        return Files.write(directory.resolve(name.replace(' ', '_') + ".qfc"), bytes.getBytes());
    }

    private static List<DamagedFile> ofFooter(Slice sound)
    {
        int footerLength = sound.getInt(sound.length() - FileFrame.TRAILER_BYTES);
        int footerStart = sound.length() - FileFrame.TRAILER_BYTES - footerLength;
        Slice chunks = sound.slice(Integer.BYTES, footerStart - Integer.BYTES);
        // The number of columns and the length of the first name take a byte each
        int firstName = footerStart + 2;
        return List.of(
                new DamagedFile("v1 short footer", HandmadeFile.frame(chunks, sound.slice(footerStart, footerLength - 5)), "cut short"),
                new DamagedFile("v1 column name", patch(sound, firstName, "ff"), "the name of the column at position 0 is not valid UTF-8"));
    }

    /// The damage is to the column `name`, which is plain text. A reader has returned sound row groups before it gets there.
    private static List<DamagedFile> ofLastRowGroup(Slice sound)
            throws IOException
    {
        // Segments count through the nine columns of one group after another
        SegmentLocation chunk = Qfc1Files.open(sound).segment(2 * 9 + 3);
        int start = toIntExact(chunk.offset());
        int entry = entryOf(chunk, sound);
        int length = entry + Long.BYTES;
        int encoding = length + Long.BYTES;
        return List.of(
                new DamagedFile("v1 late chunk encoding", patch(sound, start, "09"), "column name: unknown encoding tag 9"),
                new DamagedFile("v1 late text", patch(sound, start + chunk.length() - 1, "ff"), "not valid UTF-8"),
                new DamagedFile("v1 entry encoding", patch(sound, encoding, "09"), "column name: unknown encoding tag 9"),
                new DamagedFile("v1 entry offset", withLong(sound, entry, sound.length()), "past the end of the file"),
                new DamagedFile("v1 entry length", withLong(sound, length, sound.length()), "past the end of the file"),
                new DamagedFile("v1 huge entry length", withLong(sound, length, 1L << 40), "a chunk of 1099511627776 bytes"),
                new DamagedFile("v1 short entry length", withLong(sound, length, chunk.length() - 3), "cut short"));
    }

    /// Where the footer's entry for the chunk starts.
    private static int entryOf(SegmentLocation chunk, Slice file)
    {
        Slice offsetAndLength = Slices.allocate(2 * Long.BYTES);
        offsetAndLength.setLong(0, chunk.offset());
        offsetAndLength.setLong(Long.BYTES, chunk.length());
        int position = file.indexOf(offsetAndLength);
        assertThat(position).isPositive();
        return position;
    }

    private static Slice withLong(Slice file, int offset, long value)
    {
        Slice patched = file.copy();
        patched.setLong(offset, value);
        return patched;
    }

    private static List<DamagedFile> handmade()
    {
        Slice sound = HandmadeFile.of(Qfc1Type.INT64, 1, "00 01 00 02");
        return List.of(
                new DamagedFile("v1 code", HandmadeFile.of(Qfc1Type.INT64, 2, "01 02 00 02 0204 00 02"), "column c: a code is past its dictionary of 2"),
                new DamagedFile("v1 code that wraps", HandmadeFile.of(Qfc1Type.INT64, 1, "01 01 00 01 02 8080808010"), "a code is past its dictionary"),
                new DamagedFile("v1 huge dictionary", HandmadeFile.of(Qfc1Type.INT64, 1, "01 01 00 808080808020 02 00"), "dictionary entries do not fit"),
                new DamagedFile("v1 long run", HandmadeFile.of(Qfc1Type.INT64, 16, "02 10 00 01 02 11"), "a run of 17 goes past"),
                new DamagedFile("v1 short run", HandmadeFile.of(Qfc1Type.INT64, 16, "02 10 00 01 02 0f"), "the runs add up to 15"),
                new DamagedFile("v1 narrow mask", HandmadeFile.of(Qfc1Type.INT64, 65, "00 41 01 01 0000000000000000"), "the validity mask has 1 words"),
                new DamagedFile("v1 wide mask", HandmadeFile.of(Qfc1Type.INT64, 1, "00 01 01 02 0000000000000000 0000000000000000"), "the validity mask has 2 words"),
                new DamagedFile("v1 missing values", HandmadeFile.of(Qfc1Type.FLOAT64, 1 << 24, "00 80808008 00 0102"), "cut short"),
                new DamagedFile("v1 endless varint", HandmadeFile.of(Qfc1Type.INT64, 1, "00 01 00 ffffffffffffffffffff01"), "longer than 10 bytes"),
                new DamagedFile("v1 huge text", HandmadeFile.of(Qfc1Type.UTF8, 1, "00 01 00 ffffffffffffffffff01"), "cut short"),
                new DamagedFile("v1 character across values", HandmadeFile.of(Qfc1Type.UTF8, 2, "00 02 00 01c3 01a9"), "not valid UTF-8"),
                new DamagedFile("v1 chunk rows", HandmadeFile.of(Qfc1Type.INT64, 1, "02 808080808020 00 00"), "but its row group has 1"),
                new DamagedFile("v1 negative chunk rows", HandmadeFile.of(Qfc1Type.INT64, 1, "02 80808080808080808001 00 00"), "has 9223372036854775808 rows"),
                new DamagedFile("v1 huge group of a sound chunk", HandmadeFile.of(Qfc1Type.INT64, 1L << 40, "00 01 00 02"), "rows in one chunk is past the limit"),
                new DamagedFile("v1 huge group", HandmadeFile.of(Qfc1Type.INT64, 1L << 40, "02 808080808020 00 01 02 808080808020"), "rows in one chunk is past the limit"),
                new DamagedFile("v1 chunk encoding", HandmadeFile.of(Qfc1Type.INT64, 1, "09 01 00 02"), "unknown encoding tag 9"),
                new DamagedFile("v1 bound tag", HandmadeFile.of(Qfc1Type.INT64, 1, "00 01 00 02", "00 01 01 05 00"), "unknown bound tag 5"),
                new DamagedFile("v1 type tag", patch(sound, 11, "04"), "unknown type tag 4"),
                new DamagedFile("v1 group columns", patch(sound, 15, "02"), "row group 0: it has 2 columns"),
                new DamagedFile("v1 chunk offset", patch(sound, 23, "ff"), "past the end of the file"),
                new DamagedFile("v1 many groups", HandmadeFile.frame(hex(""), patch(Slices.allocate(1 << 20), 0, "00 808020")), "chunks in one version 1 file is past the limit"));
    }
}
