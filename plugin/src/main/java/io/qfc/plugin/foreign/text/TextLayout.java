package io.qfc.plugin.foreign.text;

import com.google.common.base.CharMatcher;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Optional;

import static java.nio.charset.StandardCharsets.UTF_8;

/// How one text file is laid out.
///
/// @param dialect empty for JSON
/// @param lineBased whether every record ends with a line, which is not so in a JSON array
public record TextLayout(FileCompression compression, String encoding, Optional<CsvDialect> dialect, boolean lineBased)
{
    /// Whether a reader can start in the middle. The bytes of line breaks, quotes and separators must then mean nothing else.
    /// The parser of padded files looks ahead, so it does not show where a record ends.
    public boolean canBeCut()
    {
        Charset charset = Charset.forName(encoding);
        String syntax = "\r\n" + dialect.map(csv -> csv.separator() + csv.quote()).orElse("");
        return lineBased
                && dialect.filter(CsvDialect::padded).isEmpty()
                && compression == FileCompression.NONE
                && (charset.equals(UTF_8) || (charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1))
                && CharMatcher.ascii().matchesAllOf(syntax)
                && Arrays.equals(syntax.getBytes(charset), syntax.getBytes(UTF_8));
    }
}
