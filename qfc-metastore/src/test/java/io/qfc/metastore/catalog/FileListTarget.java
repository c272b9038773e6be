package io.qfc.metastore.catalog;

import io.airlift.slice.Slice;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.fuzz.FuzzTarget;
import io.qfc.format.statistics.DistinctSketch;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.FileRollup;
import io.qfc.metastore.manifest.Sketches;
import io.qfc.metastore.store.LocalStore;
import io.qfc.metastore.store.Warehouse;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;

import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

import static com.google.common.base.Preconditions.checkState;

/// The binary lists of files and the sketches, which log entries and manifests hold.
public record FileListTarget(String name)
        implements FuzzTarget
{
    @Override
    public List<Slice> seeds()
    {
        Numbers golden = new Numbers(new LocalStore(Path.of("../test-resources/metastore/v1")), InstantSource.system());
        Numbers fresh = new Numbers(new MemoryStore(), InstantSource.system()).create();
        DataFile withRollups = fresh.write(fresh.snapshot(), 1).files().getFirst()
                .withSettingsDigest(OptionalLong.of(7))
                .withLongestTextBytes(OptionalLong.of(300))
                .withRollups(List.of(new FileRollup(1, 1, 200), FileRollup.omitted(2)));
        return List.of(
                new FileBatch(List.of(withRollups), Sketches.NONE).toBytes(),
                new FileBatch(Numbers.files(golden.snapshot()), Sketches.NONE).toBytes(),
                fresh.write(fresh.snapshot(), 1, 2).toBytes(),
                fresh.write(fresh.snapshot(), LongStream.range(0, 40).toArray()).toBytes(),
                fresh.write(fresh.snapshot(), LongStream.range(0, 4000).toArray()).toBytes());
    }

    @Override
    public boolean accepts(Slice input)
    {
        try {
            FileBatch batch = new Warehouse(new MemoryStore(), 0, InstantSource.system()).parse(name, () -> FileBatch.fromBytes(input));
            FileBatch.merge(List.of(batch, batch)).sketches().byFieldId().values().forEach(DistinctSketch::estimate);
            checkState(FileBatch.fromBytes(batch.toBytes()).rowCount() == batch.rowCount());
            return true;
        }
        catch (MetastoreException | FormatException _) {
            return false;
        }
    }
}
