package io.qfc.format.scan;

/// How much a scan does about a predicate.
public enum Enforcement
{
    /// Every failing row is dropped.
    EXACT,
    /// Failing rows are dropped for as long as enough of them fail to repay the test.
    WHILE_SELECTIVE,
    /// Zones are skipped, but rows are not tested.
    PRUNE_ONLY,
}
