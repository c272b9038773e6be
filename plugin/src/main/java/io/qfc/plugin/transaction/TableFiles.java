package io.qfc.plugin.transaction;

import com.google.common.collect.Iterators;
import io.qfc.format.expression.RowPredicate;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.error.Cancellation;
import io.trino.spi.predicate.Domain;

import java.util.Iterator;
import java.util.function.Function;

import static io.airlift.slice.Slices.utf8Slice;
import static java.util.Objects.requireNonNull;

/// The data files of a snapshot, and where they are. Only the coordinator has this.
public record TableFiles(Snapshot snapshot, Function<DataFile, String> locations)
{
    public TableFiles
    {
        requireNonNull(snapshot, "snapshot is null");
        requireNonNull(locations, "locations is null");
    }

    public static TableFiles of(Snapshot snapshot, TableDirectory directory)
    {
        return new TableFiles(snapshot, file -> directory.location(file.name()));
    }

    public String location(DataFile file)
    {
        return locations.apply(file);
    }

    /// The files at one of `paths` that may hold a row that passes `filter`. They are listed as the iterator reaches them.
    public Iterator<DataFile> list(RowPredicate filter, Domain paths, Cancellation cancellation)
    {
        return withPaths(snapshot.files(filter, cancellation::check), paths);
    }

    public Iterator<DataFile> withPaths(Iterator<DataFile> files, Domain paths)
    {
        return paths.isAll() ? files : Iterators.filter(files, file -> paths.includesNullableValue(utf8Slice(location(file))));
    }
}
