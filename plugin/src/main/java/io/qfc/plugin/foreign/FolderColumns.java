package io.qfc.plugin.foreign;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import io.qfc.plugin.foreign.value.BadValueException;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.foreign.value.Spelling;
import io.qfc.plugin.foreign.value.TypeChooser;
import io.qfc.plugin.foreign.value.ValueParsers;
import io.qfc.plugin.foreign.value.ValueProfile;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.type.Type;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.qfc.plugin.error.QfcErrorCode.QFC_BAD_INPUT;
import static java.nio.charset.StandardCharsets.UTF_8;

/// The columns that folders named `key=value` stand for, as Hive and Spark write them.
final class FolderColumns
{
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");

    private FolderColumns() {}

    /// A null is empty text here.
    private static Map<String, String> pairs(ListedFile file)
    {
        Map<String, String> pairs = new LinkedHashMap<>();
        List<String> parts = Splitter.on('/').splitToList(file.path());
        for (String folder : parts.subList(0, parts.size() - 1)) {
            int equals = folder.indexOf('=');
            if (equals > 0) {
                String value = folder.substring(equals + 1);
                pairs.put(ForeignColumn.sqlName(unescape(folder.substring(0, equals))), value.equals(NULL_VALUE) ? "" : unescape(value));
            }
        }
        return pairs;
    }

    /// A plus or a stray percent sign stands for itself.
    private static String unescape(String text)
    {
        return ESCAPES.matcher(text).replaceAll(escapes -> Matcher.quoteReplacement(URLDecoder.decode(escapes.group(), UTF_8)));
    }

    static Map<String, String> values(ListedFile file)
    {
        return Maps.filterValues(pairs(file), value -> !value.isEmpty());
    }

    static List<ForeignColumn> columns(List<ListedFile> files, Map<String, Type> declared)
    {
        Map<String, ValueProfile> profiles = new LinkedHashMap<>();
        files.forEach(file -> pairs(file).forEach((name, value) -> profiles.computeIfAbsent(name, _ -> ValueProfile.standard()).add(value)));
        return profiles.entrySet().stream()
                .map(column -> declared.containsKey(column.getKey())
                        ? new ForeignColumn(column.getKey(), declared.get(column.getKey()), Spelling.DECLARED)
                        : new ForeignColumn(column.getKey(), TypeChooser.standardType(column.getValue()), Spelling.STANDARD))
                .toList();
    }

    /// The column's value in all rows of the file, as a block of one position.
    static Block value(ForeignFile file, ForeignColumn column)
    {
        BlockBuilder value = column.type().createBlockBuilder(null, 1);
        String text = file.folderValues().get(column.name());
        if (text == null) {
            return value.appendNull().build();
        }
        try {
            ValueParsers.of(column.type(), column.spelling()).append(text, value);
            return value.build();
        }
        catch (BadValueException e) {
            throw new TrinoException(QFC_BAD_INPUT, "%s, folder %s: %s".formatted(file.location(), BadValueException.show(column.name()), e.getMessage()), e);
        }
    }
}
