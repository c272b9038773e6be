/// Access control: the modes of `qfc.security`, and checks of what the engine does not check by itself.
@NullMarked
package io.qfc.plugin.security;

import org.jspecify.annotations.NullMarked;
