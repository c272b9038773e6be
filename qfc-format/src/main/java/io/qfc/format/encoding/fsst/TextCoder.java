package io.qfc.format.encoding.fsst;

import io.airlift.slice.Slice;
import io.qfc.format.array.BinaryArray;

import java.util.List;
import java.util.Optional;

/// Codes strings with one symbol table, always taking the longest symbol that fits.
public final class TextCoder
{
    private final SymbolTrie trie;
    private final Slice table;

    TextCoder(SymbolTrie trie)
    {
        this.trie = trie;
        this.table = SymbolTable.write(trie.symbols());
    }

    /// The bytes for [SymbolTable#read].
    public Slice table()
    {
        return table;
    }

    public int codeBits()
    {
        return Integer.SIZE - Integer.numberOfLeadingZeros(symbols().size() - 1);
    }

    List<Symbol> symbols()
    {
        return trie.symbols();
    }

    /// Empty if the text has a byte that the table cannot express.
    public Optional<CodedText> code(BinaryArray text)
    {
        return new CodingPass(trie, text).run();
    }

    public long retainedBytes()
    {
        return trie.retainedBytes() + table.getRetainedSize();
    }
}
