package io.qfc.plugin.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;

/// Which files of its snapshot a scan reads.
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
        @JsonSubTypes.Type(value = FileSelection.Matching.class, name = "matching"),
        @JsonSubTypes.Type(value = FileSelection.Compaction.class, name = "compaction"),
})
public sealed interface FileSelection
{
    /// Those that may hold a row that passes the scan's filter.
    record Matching()
            implements FileSelection {}

    /// Those that `optimize` rewrites, of the files that may hold a row that passes `filter`.
    ///
    /// @param smallFileBytes files below this size are merged
    record Compaction(ScanFilter filter, long smallFileBytes)
            implements FileSelection {}
}
