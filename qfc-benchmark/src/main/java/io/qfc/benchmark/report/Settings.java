package io.qfc.benchmark.report;

import com.google.common.hash.Hashing;

import java.util.List;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/// How suites were measured. Only suites with equal settings share a section of the report.
///
/// @param description names everything but the code that bears on a figure, so that what sets two runs apart is also shown
public record Settings(List<String> catalogs, String description)
{
    public Settings
    {
        catalogs = List.copyOf(catalogs);
        requireNonNull(description, "description is null");
    }

    String id()
    {
        return Hashing.sha256().hashString(catalogs + description, UTF_8).toString().substring(0, 12);
    }
}
