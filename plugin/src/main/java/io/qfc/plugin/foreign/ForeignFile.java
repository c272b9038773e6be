package io.qfc.plugin.foreign;

import com.google.common.collect.ImmutableMap;
import io.qfc.plugin.foreign.text.TextLayout;

import java.util.Map;
import java.util.Optional;

/// @param text empty for Parquet
/// @param folderValues what its `key=value` folders say, without the nulls
public record ForeignFile(String location, long sizeBytes, Optional<TextLayout> text, Map<String, String> folderValues)
{
    public ForeignFile
    {
        folderValues = ImmutableMap.copyOf(folderValues);
    }
}
