package io.qfc.plugin.type;

import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Sets;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// Finds SQL's name for a type of state that is known only by the name stored in its bytes.
public final class StateNames
{
    /// A parameter, as opposed to the digits of a word such as `int64`.
    private static final Pattern NUMBER = Pattern.compile("\\b\\d{1,9}(\\.\\d+)?\\b");
    private static final int MAX_NUMBERS = 4;

    private StateNames() {}

    /// Such as `reservoir_bigint(500)` for `reservoir(500, int64)`. A name that SQL has no type for comes back unchanged.
    public static String sqlName(String storedName)
    {
        List<Integer> numbers = NUMBER.matcher(storedName).results().limit(MAX_NUMBERS).map(StateNames::toParameter).toList();
        // A type's parameters are among the numbers of its stored name, in the same order
        for (Set<Integer> positions : Sets.powerSet(ContiguousSet.closedOpen(0, numbers.size()))) {
            List<Integer> parameters = positions.stream().map(numbers::get).toList();
            for (StateKind kind : StateKind.ALL) {
                Optional<StateType> type = kind.tryCreate(parameters).filter(candidate -> candidate.state().toString().equals(storedName));
                if (type.isPresent()) {
                    return type.orElseThrow().getDisplayName();
                }
            }
        }
        return storedName;
    }

    /// SQL gives a fraction in parts per million.
    private static int toParameter(MatchResult number)
    {
        BigDecimal value = new BigDecimal(number.group());
        return (number.group(1) == null ? value : value.movePointRight(6)).intValue();
    }
}
