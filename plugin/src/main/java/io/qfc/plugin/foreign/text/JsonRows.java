package io.qfc.plugin.foreign.text;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import io.qfc.plugin.foreign.value.BadValueException;
import io.qfc.plugin.foreign.value.ForeignColumn;
import io.qfc.plugin.foreign.value.JsonValues;
import io.qfc.plugin.foreign.value.ValueParsers;
import io.trino.spi.block.BlockBuilder;

import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;

/// The rows of JSON text: objects that follow each other, or that stand in an array.
final class JsonRows
        implements TextRows
{
    private final String file;
    private final TextInput input;
    private final long linesBefore;
    private final JsonParser parser;
    private Map<String, JsonNode> members = Map.of();
    private long line;
    private boolean lineBased = true;

    JsonRows(String file, TextInput input, TextRange range)
            throws IOException
    {
        this.file = file;
        this.input = input;
        this.linesBefore = range.firstLine() - 1;
        this.parser = JsonValues.MAPPER.createParser(input);
    }

    @Override
    public boolean advance()
            throws IOException
    {
        input.endRecord();
        try {
            JsonToken token = parser.nextToken();
            while (token == JsonToken.END_ARRAY || (token == JsonToken.START_ARRAY && parser.getParsingContext().getNestingDepth() == 1)) {
                lineBased = false;
                token = parser.nextToken();
            }
            if (token == null) {
                return false;
            }
            line = linesBefore + parser.currentTokenLocation().getLineNr();
            if (token != JsonToken.START_OBJECT) {
                throw TextErrors.atLine(file, line, "a row must be a JSON object, but this begins with " + BadValueException.show(parser.getText()));
            }
            members = JsonValues.members(JsonValues.MAPPER.readTree(parser));
            lineBased &= currentLine() == line;
            return true;
        }
        catch (BadValueException e) {
            throw TextErrors.atLine(file, line, String.valueOf(e.getMessage()));
        }
        catch (NumberFormatException _) {
            throw TextErrors.atLine(file, currentLine(), "the exponent of %s is too large".formatted(BadValueException.show(parser.getText())));
        }
        catch (TextInput.RecordTooLongException e) {
            throw TextErrors.pastLimit(file, currentLine(), String.valueOf(e.getMessage()));
        }
        catch (StreamConstraintsException e) {
            throw TextErrors.pastLimit(file, currentLine(), e.getOriginalMessage().replaceFirst(", from `.*`", ""));
        }
        catch (JsonProcessingException e) {
            String problem = e.getOriginalMessage().replaceFirst("(?s)( \\(start marker at| \\(for \\w+ starting at| for `ObjectNode`|: enable `).*", "");
            boolean undecoded = problem.indexOf(ValueParsers.UNDECODABLE) >= 0 || problem.contains("code 0)");
            throw TextErrors.atLine(file, currentLine(), undecoded
                    ? "the bytes are not valid text. Name the file's character set in the argument encoding"
                    : "at character %s: %s".formatted(parser.currentLocation().getColumnNr(), problem));
        }
    }

    private long currentLine()
    {
        return linesBefore + parser.currentLocation().getLineNr();
    }

    @Override
    public long line()
    {
        return line;
    }

    /// The current row's values by their columns' names.
    Map<String, JsonNode> members()
    {
        return members;
    }

    /// Whether each row so far has stood on a line by itself, and outside any array.
    boolean isLineBased()
    {
        return lineBased;
    }

    @Override
    public Consumer<BlockBuilder> appender(ForeignColumn column)
    {
        JsonValues.Appender appender = JsonValues.appender(column.type(), column.spelling());
        return out -> appender.append(members.getOrDefault(column.name(), JsonValues.MAPPER.nullNode()), out);
    }
}
