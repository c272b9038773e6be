package io.qfc.format.encoding;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.airlift.slice.Slice;
import io.qfc.format.encoding.fsst.SymbolTable;

/// The symbol tables that this process read last. A column's chunks mostly repeat one table, and parsing it
/// costs a tenth of decoding a chunk, or most of finding one row there.
final class ParsedSymbolTables
{
    /// At most about 4 MB.
    private static final int MAX_TABLES = 32;
    private static final Cache<Slice, SymbolTable> TABLES = CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(MAX_TABLES).build();

    private ParsedSymbolTables() {}

    static SymbolTable get(Slice stored)
    {
        SymbolTable table = TABLES.getIfPresent(stored);
        if (table == null) {
            table = SymbolTable.read(stored);
            // A copy, so that the key does not keep its chunk alive
            TABLES.put(stored.copy(), table);
        }
        return table;
    }
}
