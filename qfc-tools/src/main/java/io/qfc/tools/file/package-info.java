/// The commands that look into a `.qfc` file of either version. They need no server.
@NullMarked
package io.qfc.tools.file;

import org.jspecify.annotations.NullMarked;
