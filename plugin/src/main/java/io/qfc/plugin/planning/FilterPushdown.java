package io.qfc.plugin.planning;

import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.expression.function.DomainTest;
import io.qfc.plugin.expression.function.Domains;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.plan.Stacking;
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

import static io.trino.spi.type.RealType.REAL;

/// Takes the predicates that a scan can enforce exactly, and hands the others back.
public final class FilterPushdown
{
    private FilterPushdown() {}

    public static Optional<ConstraintApplicationResult<ConnectorTableHandle>> apply(ConnectorSession session, Plan plan, Snapshot snapshot, Constraint constraint)
    {
        if (!ScanSessionProperties.isPredicatePushdownEnabled(session) || !Stacking.FILTER.isAllowedOn(plan)) {
            return Optional.empty();
        }

        List<ScanExpression> conditions = new ArrayList<>();
        List<ConnectorExpression> remaining = new ArrayList<>();
        ExpressionTranslator translator = new ExpressionTranslator(session, snapshot, constraint.getAssignments());
        for (ConnectorExpression conjunct : ConnectorExpressions.extractConjuncts(constraint.getExpression())) {
            Optional<ScanExpression> condition = ScanSessionProperties.isExpressionPushdownEnabled(session) ? translator.translate(conjunct) : Optional.empty();
            condition.ifPresentOrElse(conditions::add, () -> remaining.add(conjunct));
        }

        TupleDomain<QfcColumnHandle> offered = constraint.getSummary().transformKeys(QfcColumnHandle.class::cast);
        Plan.Scan filtered = plan.scan().withFilter(new ScanFilter(offered.filter(FilterPushdown::isEnforceable), conditions));
        if (filtered.equals(plan.scan()) && conditions.isEmpty()) {
            return Optional.empty();
        }
        TupleDomain<ColumnHandle> unenforced = offered.filter((column, domain) -> !isEnforceable(column, domain)).transformKeys(ColumnHandle.class::cast);
        return Optional.of(new ConstraintApplicationResult<>(new QfcTableHandle(plan.withScan(filtered)), unenforced, ConnectorExpressions.and(remaining), false));
    }

    private static boolean isEnforceable(QfcColumnHandle column, Domain domain)
    {
        if (column instanceof QfcColumnHandle.Aggregated || !Domains.isEnforceable(domain.getType())) {
            return false;
        }
        return !domain.getType().equals(REAL) || !DomainTest.isMatchedByBits(singleValues(domain));
    }

    private static List<NullableValue> singleValues(Domain domain)
    {
        return domain.getValues().getRanges().getOrderedRanges().stream()
                .filter(Range::isSingleValue)
                .map(range -> NullableValue.of(domain.getType(), range.getSingleValue()))
                .toList();
    }
}
