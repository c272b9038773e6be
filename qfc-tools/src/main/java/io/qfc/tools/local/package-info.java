/// The subcommands that work with the local server: `demo`, `server` and `sql`.
@NullMarked
package io.qfc.tools.local;

import org.jspecify.annotations.NullMarked;
