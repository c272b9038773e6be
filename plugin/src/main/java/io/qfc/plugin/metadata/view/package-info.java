/// Views, and materialized views with their freshness and refresh.
@NullMarked
package io.qfc.plugin.metadata.view;

import org.jspecify.annotations.NullMarked;
