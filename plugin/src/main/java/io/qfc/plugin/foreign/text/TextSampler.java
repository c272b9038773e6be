package io.qfc.plugin.foreign.text;

import com.google.common.base.Strings;
import com.google.common.collect.Collections2;
import io.qfc.format.segment.ByteSource;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.foreign.value.Spelling;
import io.qfc.plugin.foreign.value.TypeChooser;
import io.qfc.plugin.foreign.value.ValueProfile;
import io.trino.spi.type.Type;

import java.io.IOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Finds the layout of each text file of a location, and the columns of them all, from the first rows of each. Not thread-safe.
public final class TextSampler
{
    /// The size of the whole sample, which is divided equally among the files.
    private static final int SAMPLE_CHARS = 4 << 20;
    private static final int MIN_SAMPLE_CHARS_PER_FILE = 16 << 10;
    /// The part in which a CSV file's dialect is looked for.
    private static final int HEAD_CHARS = 256 << 10;

    private final TextOptions options;
    private final int charsPerFile;
    private final Map<String, ColumnSample> columns = new LinkedHashMap<>();
    private final Set<String> namesOfLastFile = new HashSet<>();
    private boolean semicolons;

    public TextSampler(TextOptions options, int fileCount)
    {
        this.options = options;
        this.charsPerFile = Math.max(MIN_SAMPLE_CHARS_PER_FILE, SAMPLE_CHARS / fileCount);
    }

    public TextLayout addCsv(ByteSource file, FileCompression compression)
            throws IOException
    {
        namesOfLastFile.clear();
        CsvDialect dialect = sniff(file, compression);
        semicolons |= dialect.separator().equals(";");
        Map<Integer, ValueProfile> profiles = new HashMap<>();
        for (int position = 0; position < dialect.names().size(); position++) {
            if (!dialect.names().get(position).isEmpty()) {
                profiles.put(position, column(file, dialect.names().get(position), 1).scalars());
            }
        }
        try (TextInput input = open(file, compression)) {
            CsvRows rows = new CsvRows(file.name(), input, dialect, TextRange.all(file));
            while (rows.advance()) {
                profiles.forEach((position, profile) -> profile.add(Strings.nullToEmpty(rows.cell(position))));
                if (input.charCount() > charsPerFile) {
                    break;
                }
            }
        }
        return new TextLayout(compression, options.encoding(), Optional.of(dialect), true);
    }

    private CsvDialect sniff(ByteSource file, FileCompression compression)
            throws IOException
    {
        try (TextInput input = open(file, compression)) {
            CharBuffer head = CharBuffer.allocate(HEAD_CHARS);
            boolean whole = false;
            while (head.hasRemaining() && !whole) {
                whole = input.read(head) < 0;
            }
            return new CsvSniffer(file.name(), head.flip().toString(), whole, options).sniff();
        }
    }

    public TextLayout addJson(ByteSource file, FileCompression compression)
            throws IOException
    {
        namesOfLastFile.clear();
        try (TextInput input = open(file, compression)) {
            JsonRows rows = new JsonRows(file.name(), input, TextRange.all(file));
            while (rows.advance()) {
                rows.members().forEach((name, value) -> column(file, name, rows.line()).add(value));
                if (input.charCount() > charsPerFile) {
                    break;
                }
            }
            return new TextLayout(compression, options.encoding(), Optional.empty(), rows.isLineBased());
        }
    }

    /// The columns that the sample of the file which was added last has shown.
    public Set<String> namesOfLastFile()
    {
        return Set.copyOf(namesOfLastFile);
    }

    private TextInput open(ByteSource file, FileCompression compression)
            throws IOException
    {
        return TextInput.open(file, TextRange.all(file), compression, options.encoding());
    }

    private ColumnSample column(ByteSource file, String name, long line)
    {
        if (columns.size() == TextErrors.MAX_COLUMNS && !columns.containsKey(name)) {
            throw TextErrors.tooManyColumns(file.name(), line);
        }
        namesOfLastFile.add(name);
        return columns.computeIfAbsent(name, _ -> new ColumnSample(ValueProfile.of(options.dateFormat())));
    }

    /// @param json the type for JSON values that have no one shape
    public List<ForeignColumn> columns(String location, Map<String, Type> declared, Type json)
    {
        TypeChooser chooser = new TypeChooser(location, Collections2.transform(columns.values(), ColumnSample::scalars), options.decimalComma(), options.dateFormat(), semicolons);
        List<ForeignColumn> chosen = new ArrayList<>();
        columns.forEach((name, sample) -> {
            Optional<Type> nested = declared.containsKey(name) ? Optional.empty() : sample.nestedType(json);
            chosen.add(nested.map(type -> new ForeignColumn(name, type, Spelling.STANDARD)).orElseGet(() -> chooser.choose(name, sample.scalars(), Optional.ofNullable(declared.get(name)))));
        });
        return chosen;
    }
}
