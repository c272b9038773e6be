/// SQL scripts, and running their statements over JDBC.
@NullMarked
package io.qfc.tools.sql;

import org.jspecify.annotations.NullMarked;
