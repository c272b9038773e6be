/// The entry point of the `qfc` command. Each group of subcommands has a package below this one.
@NullMarked
package io.qfc.tools;

import org.jspecify.annotations.NullMarked;
