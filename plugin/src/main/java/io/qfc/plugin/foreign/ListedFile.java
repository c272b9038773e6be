package io.qfc.plugin.foreign;

/// A file that a location stands for.
///
/// @param location where it is read, once links are followed
/// @param path by which it was found: from the location if that is a folder, and otherwise its name
public record ListedFile(String location, String path, long sizeBytes) {}
