/// What a user can set: catalog, session and table properties.
@NullMarked
package io.qfc.plugin.config;

import org.jspecify.annotations.NullMarked;
