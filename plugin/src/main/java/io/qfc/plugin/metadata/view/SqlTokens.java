package io.qfc.plugin.metadata.view;

import com.google.common.collect.ImmutableSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// The words, string literals and symbols of a view's query, in lower case. The text is as the engine formatted it, so it
/// has no comments. A quoted name loses its quotes and a string keeps them, so that a string is never taken for a name.
final class SqlTokens
{
    private static final Pattern TOKEN = Pattern.compile("'[^']*+'|(?:\"[^\"]*+\")++|[\\p{L}\\p{N}_]++|\\S");

    private final List<String> tokens;
    private final Set<String> distinct;

    /// @param queries the texts of a query and of the views that it goes through
    SqlTokens(List<String> queries)
    {
        this.tokens = queries.stream()
                .flatMap(query -> TOKEN.matcher(query).results())
                .map(MatchResult::group)
                .map(SqlTokens::normalize)
                .toList();
        this.distinct = ImmutableSet.copyOf(tokens);
    }

    private static String normalize(String token)
    {
        boolean quotedName = token.length() > 1 && token.startsWith("\"");
        String text = quotedName ? token.substring(1, token.length() - 1).replace("\"\"", "\"") : token;
        return text.toLowerCase(Locale.ENGLISH);
    }

    boolean contains(String token)
    {
        return distinct.contains(token.toLowerCase(Locale.ENGLISH));
    }

    boolean containsAny(Set<String> wanted)
    {
        return !Collections.disjoint(distinct, wanted);
    }

    boolean containsSequence(String... sequence)
    {
        return Collections.indexOfSubList(tokens, List.of(sequence)) >= 0;
    }

    boolean callsAny(Set<String> functions)
    {
        return functions.stream().anyMatch(function -> contains(function) && containsSequence(function, "("));
    }

    /// The text of each literal of a type, as `2001-02-03` is that of `DATE '2001-02-03'`.
    List<String> literals(String type)
    {
        List<String> literals = new ArrayList<>();
        for (int position = 1; position < tokens.size(); position++) {
            String token = tokens.get(position);
            if (tokens.get(position - 1).equals(type) && token.length() > 1 && token.startsWith("'")) {
                literals.add(token.substring(1, token.length() - 1));
            }
        }
        return literals;
    }
}
