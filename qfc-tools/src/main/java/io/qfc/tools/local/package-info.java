/// The subcommands that work with the local server: `demo`, `server`, `sql`, `load` and `export`.
@NullMarked
package io.qfc.tools.local;

import org.jspecify.annotations.NullMarked;
