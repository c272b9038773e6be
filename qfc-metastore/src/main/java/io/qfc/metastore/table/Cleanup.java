package io.qfc.metastore.table;

/// What a clean-up did.
///
/// @param retainedFiles the data files, deletion vectors and manifests that snapshots still reach
public record Cleanup(long expiredSnapshots, long retainedFiles, long deletedFiles, long deletedBytes) {}
