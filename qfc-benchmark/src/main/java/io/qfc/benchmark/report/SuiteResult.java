package io.qfc.benchmark.report;

import io.qfc.benchmark.harness.Figures;

import java.util.List;

import static java.util.Objects.requireNonNull;

/// A finished suite, as it is saved.
///
/// @param finishedAt in ISO 8601, in UTC
/// @param elapsedSeconds includes the loading of tables that were not there yet
public record SuiteResult(String suite, Revision revision, Settings settings, String finishedAt, long elapsedSeconds, List<Figures> tables)
{
    public SuiteResult
    {
        requireNonNull(suite, "suite is null");
        requireNonNull(revision, "revision is null");
        requireNonNull(settings, "settings is null");
        requireNonNull(finishedAt, "finishedAt is null");
        tables = List.copyOf(tables);
    }
}
