package io.qfc.plugin.read.page;

import io.trino.spi.connector.SourcePage;

import java.util.Optional;

/// The pages of one split.
interface PageStream
{
    /// Each call does a bounded amount of work, so it may give no page although more follow.
    Optional<SourcePage> next();

    boolean isFinished();

    long retainedBytes();

    /// The rows that have gone through [GroupedPages].
    default long rowsGrouped()
    {
        return 0;
    }
}
