package io.qfc.metastore.table;

/// What a clean-up did.
///
/// @param retainedFiles the data files, deletion vectors and manifests that were found to be in use; an expiry looks only at the oldest snapshots
/// @param deletedBytes an expiry does not count deletion vectors, whose sizes it does not know
public record Cleanup(long expiredSnapshots, long retainedFiles, long deletedFiles, long deletedBytes) {}
