package io.qfc.metastore.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.qfc.metastore.codec.Json;

import java.util.Collection;

import static com.google.common.base.Preconditions.checkArgument;

/// Counts over a set of data files.
///
/// @param rowCount live rows
/// @param unsketchedFileCount files that are not [DataFile#sketched]
public record FileTotals(long fileCount, long rowCount, long deletedRowCount, long sizeBytes, long unsketchedFileCount)
{
    public static final FileTotals ZERO = new FileTotals(0, 0, 0, 0, 0);

    public static FileTotals of(Collection<DataFile> files)
    {
        return files.stream()
                .map(file -> new FileTotals(1, file.liveRowCount(), file.deletedRowCount(), file.sizeBytes(), file.sketched() ? 0 : 1))
                .reduce(ZERO, FileTotals::plus);
    }

    public FileTotals plus(FileTotals other)
    {
        return new FileTotals(
                fileCount + other.fileCount,
                rowCount + other.rowCount,
                deletedRowCount + other.deletedRowCount,
                sizeBytes + other.sizeBytes,
                unsketchedFileCount + other.unsketchedFileCount);
    }

    void writeTo(ObjectNode json)
    {
        json.put("files", fileCount).put("rows", rowCount).put("deleted_rows", deletedRowCount).put("data_bytes", sizeBytes).put("unsketched_files", unsketchedFileCount);
    }

    static FileTotals readFrom(JsonNode json)
    {
        FileTotals totals = new FileTotals(Json.smallCount(json, "files"), Json.count(json, "rows"), Json.count(json, "deleted_rows"), Json.count(json, "data_bytes"), Json.smallCount(json, "unsketched_files"));
        checkArgument(totals.fileCount > 0 && totals.rowCount >= totals.fileCount && totals.rowCount <= totals.fileCount * DataFile.MAX_ROWS, "%s files cannot have %s rows", totals.fileCount, totals.rowCount);
        return totals;
    }
}
