/// Version 1 of the format, which comes from the queryforge engine. A file is presented as row groups
/// of columns, so the scan needs to know nothing of it, and is written byte for byte as queryforge would.
@NullMarked
package io.qfc.format.qfc1;

import org.jspecify.annotations.NullMarked;
