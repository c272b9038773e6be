package io.qfc.plugin.foreign.parquet;

import io.qfc.plugin.foreign.value.Conversions;
import io.trino.parquet.Field;
import io.trino.spi.type.Type;

import java.util.Optional;

/// A column of one Parquet file, or something nested in one.
///
/// @param field what the library is asked to read
/// @param repair turns the library's values into those of `type`, where it can only give their raw bits
record ParquetColumn(Type type, Field field, Optional<Conversions.Converter> repair)
{
    Conversions.Converter converter()
    {
        return repair.orElseGet(Conversions::copying);
    }
}
