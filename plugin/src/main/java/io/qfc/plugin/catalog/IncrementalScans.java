package io.qfc.plugin.catalog;

import com.google.common.collect.ImmutableList;
import io.qfc.metastore.manifest.DataFile;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/// Confines the one scan of an incremental refresh to the newly added files. Trino settles on such
/// a refresh after it has made the scan's handle, so the handle cannot say so.
public final class IncrementalScans
{
    private final Map<String, List<DataFile>> filesByQuery = new ConcurrentHashMap<>();

    public void confine(String queryId, List<DataFile> files)
    {
        filesByQuery.put(queryId, ImmutableList.copyOf(files));
    }

    /// Empty unless the query is an incremental refresh.
    public Optional<List<DataFile>> files(String queryId)
    {
        return Optional.ofNullable(filesByQuery.get(queryId));
    }

    public void release(String queryId)
    {
        filesByQuery.remove(queryId);
    }
}
