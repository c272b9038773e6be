/// Runs real Trino servers on loopback, as child processes, from what the build has packaged.
@NullMarked
package io.qfc.tools.server;

import org.jspecify.annotations.NullMarked;
