package io.qfc.plugin.planning;

import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.diagnostics.OfferLog;
import io.qfc.plugin.expression.function.DomainTest;
import io.qfc.plugin.expression.function.Domains;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.plan.SqlText;
import io.qfc.plugin.plan.Stacking;
import io.qfc.plugin.transaction.PlanningNotes;
import io.trino.plugin.base.expression.ConnectorExpressions;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.Constraint;
import io.trino.spi.connector.ConstraintApplicationResult;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.predicate.Range;
import io.trino.spi.predicate.TupleDomain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trino.spi.type.RealType.REAL;

/// Takes the predicates that a scan can enforce exactly, and hands the others back.
final class FilterPushdown
{
    private FilterPushdown() {}

    static Answer<ConstraintApplicationResult<ConnectorTableHandle>> apply(OfferContext context, Constraint constraint)
    {
        Plan plan = context.plan();
        if (!Stacking.FILTER.isAllowedOn(plan)) {
            return Answer.unchanged(context.notes());
        }
        if (!ScanSessionProperties.isPredicatePushdownEnabled(context.session())) {
            context.log().declined("filter", DeclinedException.turnedOff(ScanSessionProperties.PREDICATE_PUSHDOWN_ENABLED));
            return Answer.unchanged(context.notes().withJoinOrFilter(context.tableId()));
        }
        // The engine would rebuild such a list from the domain that we hand back, which has one zero where the list may have had both.
        if (constraint.getSummary().getDomains().orElse(Map.of()).values().stream().anyMatch(FilterPushdown::isMatchedByBits)) {
            context.log().declined("filter", new DeclinedException("It has a list of reals with a zero, which Trino matches by their bits.", "Use a column of type double."));
            return Answer.unchanged(context.notes().withJoinOrFilter(context.tableId()));
        }

        List<ScanExpression> conditions = new ArrayList<>();
        List<ConnectorExpression> remaining = new ArrayList<>();
        ExpressionTranslator translator = context.translator(constraint.getAssignments());
        for (ConnectorExpression conjunct : ConnectorExpressions.extractConjuncts(constraint.getExpression())) {
            translate(context, translator, conjunct).ifPresentOrElse(conditions::add, () -> remaining.add(conjunct));
        }
        if (remaining.size() == 1 && isEngineExpression(remaining.getFirst())) {
            context.log().declined("filter ...", new DeclinedException("Trino has kept part of the filter without offering it, as it does a CASE.", "Write it with AND, OR, COALESCE and NULLIF."));
        }
        TupleDomain<QfcColumnHandle> offered = withoutKnown(constraint.getSummary().transformKeys(QfcColumnHandle.class::cast), plan.scan().joinedDomain());
        offered.getDomains().ifPresent(domains -> domains.forEach((column, domain) -> log(context.log(), column, domain)));
        PlanningNotes notes = remaining.isEmpty() ? context.notes() : context.notes().withJoinOrFilter(context.tableId());

        Plan.Scan filtered = plan.scan().withFilter(new ScanFilter(offered.filter(FilterPushdown::isEnforceable), conditions));
        if (filtered.equals(plan.scan()) && conditions.isEmpty()) {
            return Answer.unchanged(notes);
        }
        TupleDomain<ColumnHandle> unenforced = offered.filter((column, domain) -> !isEnforceable(column, domain)).transformKeys(ColumnHandle.class::cast);
        return Answer.of(new ConstraintApplicationResult<>(new QfcTableHandle(plan.withScan(filtered)), unenforced, ConnectorExpressions.and(remaining), false), notes);
    }

    /// The engine offers again what the dimensions have been filtered by, though their joins need not have read those columns.
    private static TupleDomain<QfcColumnHandle> withoutKnown(TupleDomain<QfcColumnHandle> offered, TupleDomain<QfcColumnHandle> known)
    {
        Map<QfcColumnHandle, Domain> knownDomains = known.getDomains().orElseGet(Map::of);
        return offered.filter((column, domain) -> !knownDomains.containsKey(column) || !domain.contains(knownDomains.get(column)));
    }

    private static Optional<ScanExpression> translate(OfferContext context, ExpressionTranslator translator, ConnectorExpression conjunct)
    {
        if (isEngineExpression(conjunct)) {
            return Optional.empty();
        }
        return context.log().attempt("filter " + translator.describe(conjunct), () -> {
            if (!ScanSessionProperties.isExpressionPushdownEnabled(context.session())) {
                throw DeclinedException.turnedOff(ScanSessionProperties.EXPRESSION_PUSHDOWN_ENABLED);
            }
            return translator.translate(conjunct);
        });
    }

    /// Whether this is all of the filter that is left, in a form that only the engine can read.
    private static boolean isEngineExpression(ConnectorExpression conjunct)
    {
        return conjunct instanceof Call call && call.getFunctionName().getName().equals("$engine_expression");
    }

    private static void log(OfferLog log, QfcColumnHandle column, Domain domain)
    {
        if (isEnforceable(column, domain)) {
            log.taken("filter " + SqlText.membership(column.name(), domain));
        }
        else if (!(column instanceof QfcColumnHandle.Aggregated)) {
            String reason = "A scan does not test these values of type %s.".formatted(column.type().getBaseName());
            log.declined("filter on " + column.name(), new DeclinedException(reason, "Compare a scalar column, or a field of a row."));
        }
    }

    private static boolean isEnforceable(QfcColumnHandle column, Domain domain)
    {
        return !(column instanceof QfcColumnHandle.Aggregated) && Domains.isEnforceable(domain.getType());
    }

    private static boolean isMatchedByBits(Domain domain)
    {
        return domain.getType().equals(REAL) && DomainTest.isMatchedByBits(singleValues(domain));
    }

    private static List<NullableValue> singleValues(Domain domain)
    {
        return domain.getValues().getRanges().getOrderedRanges().stream()
                .filter(Range::isSingleValue)
                .map(range -> NullableValue.of(domain.getType(), range.getSingleValue()))
                .toList();
    }
}
