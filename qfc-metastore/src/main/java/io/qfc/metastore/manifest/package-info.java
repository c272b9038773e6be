/// A table's files: what is recorded of each, their deletion vectors, and the manifests that list them.
@NullMarked
package io.qfc.metastore.manifest;

import org.jspecify.annotations.NullMarked;
