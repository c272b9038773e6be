package io.qfc.plugin.pushdown;

import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.expression.Domains;
import io.qfc.plugin.handle.Condition;
import io.qfc.plugin.handle.Grouping;
import io.qfc.plugin.handle.Pushdown;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.QfcTableHandle;
import io.trino.plugin.base.expression.ConnectorExpressions;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.TupleDomain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;

import static io.trino.spi.type.RealType.REAL;

/// Takes the predicates that a scan can enforce exactly, and hands the others back.
public final class FilterPushdown
{
    private FilterPushdown() {}

    public static Optional<ConstraintApplicationResult<ConnectorTableHandle>> apply(ConnectorSession session, QfcTableHandle table, Snapshot snapshot, Constraint constraint)
    {
        // A filter above a limit applies to the limit's output
        if (!ScanSessionProperties.isPredicatePushdownEnabled(session) || table.pushdown().cutsRows()) {
            return Optional.empty();
        }
        // Above a grouping, a test of its keys drops whole groups and so may come first. One without keys has a row whatever is dropped.
        Optional<Grouping> grouping = table.pushdown().grouping();
        if (grouping.filter(groups -> groups.keys().isEmpty() || groups.top().isPresent()).isPresent()) {
            return Optional.empty();
        }
        BiPredicate<QfcColumnHandle, Domain> enforceable = (column, domain) -> isEnforceable(domain) && grouping.map(groups -> groups.keys().contains(column)).orElse(true);
        TupleDomain<QfcColumnHandle> summary = constraint.getSummary().transformKeys(QfcColumnHandle.class::cast);

        List<Condition> conditions = new ArrayList<>();
        List<ConnectorExpression> remaining = new ArrayList<>();
        ConditionTranslator translator = new ConditionTranslator(new TermTranslator(session, snapshot, constraint.getAssignments()));
        for (ConnectorExpression conjunct : ConnectorExpressions.extractConjuncts(constraint.getExpression())) {
            Optional<Condition> condition = ScanSessionProperties.isExpressionPushdownEnabled(session) ? translator.translate(conjunct, true) : Optional.empty();
            condition.ifPresentOrElse(conditions::add, () -> remaining.add(conjunct));
        }

        Pushdown pushdown = table.pushdown().withFilter(summary.filter(enforceable), conditions);
        TupleDomain<ColumnHandle> unenforced = summary.filter(enforceable.negate()).transformKeys(ColumnHandle.class::cast);
        if (pushdown.equals(table.pushdown()) && conditions.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new ConstraintApplicationResult<>(table.withPushdown(pushdown), unenforced, ConnectorExpressions.and(remaining), false));
    }

    private static boolean isEnforceable(Domain domain)
    {
        if (!Domains.isEnforceable(domain.getType())) {
            return false;
        }
        return !domain.getType().equals(REAL) || !ConditionTranslator.isMatchedByBits(domain.getValues().getRanges().getOrderedRanges().stream()
                .filter(Range::isSingleValue)
                .map(range -> NullableValue.of(REAL, range.getSingleValue()))
                .toList());
    }
}
