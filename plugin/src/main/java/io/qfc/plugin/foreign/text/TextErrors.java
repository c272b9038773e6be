package io.qfc.plugin.foreign.text;

import com.google.common.base.CharMatcher;
import io.qfc.plugin.foreign.value.BadValueException;
import io.trino.spi.TrinoException;

import static io.qfc.plugin.error.QfcErrorCode.QFC_BAD_INPUT;
import static io.qfc.plugin.error.QfcErrorCode.QFC_LIMIT_EXCEEDED;

/// The errors of text files, which all say where the fault is in the same way.
final class TextErrors
{
    static final int MAX_COLUMNS = 5000;

    private TextErrors() {}

    static TrinoException atLine(String file, long line, String problem)
    {
        return new TrinoException(QFC_BAD_INPUT, "%s, line %s: %s".formatted(file, line, CharMatcher.javaIsoControl().replaceFrom(problem, '?')));
    }

    static TrinoException atCell(String file, long line, String column, BadValueException problem)
    {
        return new TrinoException(QFC_BAD_INPUT, "%s, line %s, column %s: %s".formatted(file, line, BadValueException.show(column), problem.getMessage()), problem);
    }

    static TrinoException pastLimit(String file, long line, String problem)
    {
        return new TrinoException(QFC_LIMIT_EXCEEDED, "%s, line %s: %s".formatted(file, line, problem));
    }

    static TrinoException tooManyColumns(String file, long line)
    {
        return pastLimit(file, line, "there are more columns than the limit of " + MAX_COLUMNS);
    }
}
