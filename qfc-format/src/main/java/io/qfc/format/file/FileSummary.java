package io.qfc.format.file;

import com.google.common.collect.ImmutableMap;
import io.qfc.format.container.FieldSummary;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.schema.FieldPath;

import java.util.Map;

/// What a catalog wants to know of a file that was just written.
///
/// @param footerBytes the length to give [QfcFile#open] so that it needs one request
/// @param fields every column and struct member
public record FileSummary(FormatVersion version, long rowCount, long sizeBytes, int footerBytes, Map<FieldPath, FieldSummary> fields)
{
    public FileSummary
    {
        fields = ImmutableMap.copyOf(fields);
    }
}
