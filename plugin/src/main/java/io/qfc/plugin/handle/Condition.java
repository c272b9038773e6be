package io.qfc.plugin.handle;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.google.common.collect.ImmutableList;
import io.qfc.format.expression.SqlComparison;
import io.trino.spi.predicate.Domain;

import java.util.List;
import java.util.Optional;

import static java.util.stream.Collectors.joining;

/// A predicate that the connector enforces. It holds where the SQL it came from is true; NOT has
/// been pushed into the leaves. It prints as SQL, for EXPLAIN.
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
        @JsonSubTypes.Type(value = Condition.AllOf.class, name = "and"),
        @JsonSubTypes.Type(value = Condition.AnyOf.class, name = "or"),
        @JsonSubTypes.Type(value = Condition.In.class, name = "in"),
        @JsonSubTypes.Type(value = Condition.Like.class, name = "like"),
        @JsonSubTypes.Type(value = Condition.Compare.class, name = "compare"),
})
public sealed interface Condition
{
    record AllOf(List<Condition> terms)
            implements Condition
    {
        public AllOf
        {
            terms = ImmutableList.copyOf(terms);
        }

        @Override
        public String toString()
        {
            return terms.stream().map(Condition::toString).collect(joining(" AND ", "(", ")"));
        }
    }

    record AnyOf(List<Condition> terms)
            implements Condition
    {
        public AnyOf
        {
            terms = ImmutableList.copyOf(terms);
        }

        @Override
        public String toString()
        {
            return terms.stream().map(Condition::toString).collect(joining(" OR ", "(", ")"));
        }
    }

    /// @param domain decides every value but NaN
    record In(Term term, Domain domain, boolean nanAllowed)
            implements Condition
    {
        /// A domain as the engine means it: it holds NaN only if it holds every value.
        public static In of(Term term, Domain domain)
        {
            return new In(term, domain, domain.getValues().isAll());
        }

        @Override
        public String toString()
        {
            return SqlText.membership(term, domain, nanAllowed);
        }
    }

    record Like(Term term, String pattern, Optional<Character> escape, boolean negated)
            implements Condition
    {
        @Override
        public String toString()
        {
            return "%s %s %s%s".formatted(term, negated ? "NOT LIKE" : "LIKE", SqlText.quote(pattern), escape.map(character -> " ESCAPE " + SqlText.quote(character.toString())).orElse(""));
        }
    }

    /// Holds where the comparison gives `outcome`.
    record Compare(SqlComparison comparison, Term left, Term right, boolean outcome)
            implements Condition
    {
        @Override
        public String toString()
        {
            String operator = switch (comparison) {
                case EQUAL -> "=";
                case LESS_THAN -> "<";
                case LESS_THAN_OR_EQUAL -> "<=";
                case IDENTICAL -> "IS NOT DISTINCT FROM";
            };
            return (outcome ? "%s %s %s" : "NOT (%s %s %s)").formatted(left, operator, right);
        }
    }
}
