package io.qfc.plugin.pushdown;

import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.qfc.format.expression.LikePattern;
import io.qfc.format.expression.SqlComparison;
import io.qfc.plugin.handle.Condition;
import io.qfc.plugin.handle.Term;
import io.trino.spi.block.Block;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.StandardFunctions;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.ValueSet;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.Type;
import io.trino.spi.type.VarcharType;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.TypeUtils.isFloatingPointNaN;
import static io.trino.spi.type.TypeUtils.readNativeValue;

/// Translates the engine's predicates to conditions, exactly or not at all.
///
/// SQL's predicates are true, false or null, and NOT swaps only the first two. So every method here
/// is told which `outcome` is asked for, and gives the condition under which the expression has it.
final class ConditionTranslator
{
    private final TermTranslator terms;

    ConditionTranslator(TermTranslator terms)
    {
        this.terms = terms;
    }

    Optional<Condition> translate(ConnectorExpression expression, boolean outcome)
    {
        if (!(expression instanceof Call call) || call.getFunctionName().getCatalogSchema().isPresent()) {
            return terms.translate(expression).map(flag -> Condition.In.of(flag, Domain.singleValue(BOOLEAN, outcome)));
        }
        List<ConnectorExpression> arguments = call.getArguments();
        return switch (call.getFunctionName().getName()) {
            case "$not" -> translate(arguments.getFirst(), !outcome);
            case "$and" -> combine(Lists.transform(arguments, argument -> translate(argument, outcome)), outcome);
            case "$or" -> combine(Lists.transform(arguments, argument -> translate(argument, outcome)), !outcome);
            case "$is_null" -> terms.translate(arguments.getFirst()).map(term -> Condition.In.of(term, outcome ? Domain.onlyNull(term.type()) : Domain.notNull(term.type())));
            case "$equal" -> compare(SqlComparison.EQUAL, arguments.get(0), arguments.get(1), outcome);
            case "$not_equal" -> compare(SqlComparison.EQUAL, arguments.get(0), arguments.get(1), !outcome);
            case "$less_than" -> compare(SqlComparison.LESS_THAN, arguments.get(0), arguments.get(1), outcome);
            case "$less_than_or_equal" -> compare(SqlComparison.LESS_THAN_OR_EQUAL, arguments.get(0), arguments.get(1), outcome);
            case "$identical" -> compare(SqlComparison.IDENTICAL, arguments.get(0), arguments.get(1), outcome);
            case "$between" -> combine(
                    List.of(
                            compare(SqlComparison.LESS_THAN_OR_EQUAL, arguments.get(1), arguments.get(0), outcome),
                            compare(SqlComparison.LESS_THAN_OR_EQUAL, arguments.get(0), arguments.get(2), outcome)),
                    outcome);
            case "$in" -> terms.translate(arguments.get(0)).flatMap(term -> constants(arguments.get(1)).filter(values -> !isMatchedByBits(values)).map(values -> in(term, values, outcome)));
            case "$like" -> terms.translate(arguments.get(0)).flatMap(term -> like(term, arguments.subList(1, arguments.size()), outcome));
            default -> Optional.empty();
        };
    }

    private static Optional<Condition> combine(List<Optional<Condition>> parts, boolean all)
    {
        List<Condition> translated = parts.stream().flatMap(Optional::stream).toList();
        if (translated.size() < parts.size()) {
            return Optional.empty();
        }
        return Optional.of(all ? new Condition.AllOf(translated) : new Condition.AnyOf(translated));
    }

    private Optional<Condition> compare(SqlComparison comparison, ConnectorExpression left, ConnectorExpression right, boolean outcome)
    {
        if (!left.getType().equals(right.getType())) {
            return Optional.empty();
        }
        return terms.translate(left).flatMap(first -> terms.translate(right).map(second -> {
            if (isOrderedConstant(second)) {
                return compareWithConstant(first, comparison, ((Term.Constant) second).value().getValue(), true, outcome);
            }
            if (isOrderedConstant(first)) {
                return compareWithConstant(second, comparison, ((Term.Constant) first).value().getValue(), false, outcome);
            }
            return new Condition.Compare(comparison, first, second, outcome);
        }));
    }

    private static boolean isOrderedConstant(Term term)
    {
        return term instanceof Term.Constant(NullableValue constant) && !constant.isNull() && !isFloatingPointNaN(constant.getType(), constant.getValue());
    }

    private static Condition compareWithConstant(Term term, SqlComparison comparison, Object value, boolean termFirst, boolean outcome)
    {
        Type type = term.type();
        ValueSet holds = ValueSet.ofRanges(switch (comparison) {
            case EQUAL, IDENTICAL -> Range.equal(type, value);
            case LESS_THAN -> termFirst ? Range.lessThan(type, value) : Range.greaterThan(type, value);
            case LESS_THAN_OR_EQUAL -> termFirst ? Range.lessThanOrEqual(type, value) : Range.greaterThanOrEqual(type, value);
        });
        // Every comparison is false of NaN, and IDENTICAL is false of null too
        return new Condition.In(term, Domain.create(outcome ? holds : holds.complement(), !outcome && comparison == SqlComparison.IDENTICAL), !outcome);
    }

    private static Condition in(Term term, List<NullableValue> list, boolean outcome)
    {
        if (!outcome && list.stream().anyMatch(NullableValue::isNull)) {
            return Condition.In.of(term, Domain.none(term.type()));
        }
        ValueSet listed = ValueSet.copyOf(term.type(), list.stream()
                .filter(constant -> isOrderedConstant(new Term.Constant(constant)))
                .map(NullableValue::getValue)
                .toList());
        return new Condition.In(term, Domain.create(outcome ? listed : listed.complement(), false), !outcome);
    }

    /// The engine matches a short list of reals by their bits, so there, unlike anywhere else, its zeros
    /// differ and its NaN matches. Such a list stays with the engine, or pushdown would change results.
    static boolean isMatchedByBits(List<NullableValue> list)
    {
        return list.size() > 1 && list.stream()
                .filter(constant -> constant.getType().equals(REAL) && !constant.isNull())
                .map(constant -> Float.intBitsToFloat(((Long) constant.getValue()).intValue()))
                .anyMatch(value -> value == 0 || value.isNaN());
    }

    private static Optional<List<NullableValue>> constants(ConnectorExpression array)
    {
        Type type = ((ArrayType) array.getType()).getElementType();
        if (array instanceof Constant constant && constant.getValue() instanceof Block elements) {
            return Optional.of(IntStream.range(0, elements.getPositionCount()).mapToObj(position -> new NullableValue(type, readNativeValue(type, elements, position))).toList());
        }
        if (array instanceof Call call && call.getFunctionName().equals(StandardFunctions.ARRAY_CONSTRUCTOR_FUNCTION_NAME) && call.getArguments().stream().allMatch(Constant.class::isInstance)) {
            return Optional.of(call.getArguments().stream().map(element -> new NullableValue(type, ((Constant) element).getValue())).toList());
        }
        return Optional.empty();
    }

    /// LIKE on char pads the value first, and stays with the engine. So does a bad escape, for it to report.
    private static Optional<Condition> like(Term term, List<ConnectorExpression> patternAndEscape, boolean outcome)
    {
        List<String> texts = new ArrayList<>();
        for (ConnectorExpression argument : patternAndEscape) {
            if (!(argument instanceof Constant constant && constant.getValue() instanceof Slice text)) {
                return Optional.empty();
            }
            texts.add(text.toStringUtf8());
        }
        if (!(term.type() instanceof VarcharType) || (texts.size() > 1 && texts.getLast().length() != 1)) {
            return Optional.empty();
        }
        Optional<Character> escape = texts.size() > 1 ? Optional.of(texts.getLast().charAt(0)) : Optional.empty();
        return LikePattern.compile(texts.getFirst(), escape, !outcome).map(_ -> new Condition.Like(term, texts.getFirst(), escape, !outcome));
    }
}
