package io.qfc.plugin.planning;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.inject.Inject;
import io.qfc.format.array.ValueOrder;
import io.qfc.plugin.config.ScanSessionProperties;
import io.qfc.plugin.diagnostics.DeclinedException;
import io.qfc.plugin.metadata.TableDefinitionMapper;
import io.qfc.plugin.plan.Dimension;
import io.qfc.plugin.plan.Join;
import io.qfc.plugin.plan.Plan;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.QfcTableHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.plan.Stacking;
import io.qfc.plugin.transaction.PlanningNotes;
import io.qfc.plugin.transaction.StatementContext;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.JoinApplicationResult;
import io.trino.spi.connector.JoinType;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.predicate.TupleDomain;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

/// Takes an equi-join that keeps the rows of its large side, as a lookup in its small side.
public final class JoinPushdown
{
    private final JoinCostModel costs;
    private final TableDefinitionMapper definitions;

    @Inject
    public JoinPushdown(JoinCostModel costs, TableDefinitionMapper definitions)
    {
        this.costs = requireNonNull(costs, "costs is null");
        this.definitions = requireNonNull(definitions, "definitions is null");
    }

    Answer<JoinApplicationResult<ConnectorTableHandle>> apply(JoinType type, JoinSide left, JoinSide right, ConnectorExpression condition)
    {
        List<Roles> choices = choices(type, left, right);
        Roles first = choices.getFirst();
        Optional<JoinApplicationResult<ConnectorTableHandle>> result = first.large().context().log().attempt("join " + first.small().table().name(), () -> takeAny(type, choices, condition));
        PlanningNotes notes = left.context().notes();
        return new Answer<>(result, result.isPresent() ? notes : notes.withJoinOrFilter(left.table().id()).withJoinOrFilter(right.table().id()));
    }

    /// Which side is scanned, and which is looked up.
    private record Roles(JoinSide large, JoinSide small, boolean leftIsLarge) {}

    /// An outer join has to scan the side whose rows it keeps. An inner join prefers to scan the larger table.
    private static List<Roles> choices(JoinType type, JoinSide left, JoinSide right)
    {
        Roles scanLeft = new Roles(left, right, true);
        Roles scanRight = new Roles(right, left, false);
        return switch (type) {
            case LEFT_OUTER, FULL_OUTER -> List.of(scanLeft);
            case RIGHT_OUTER -> List.of(scanRight);
            case INNER -> left.tableRows() >= right.tableRows() ? List.of(scanLeft, scanRight) : List.of(scanRight, scanLeft);
        };
    }

    /// @throws DeclinedException with the reason against the first choice
    private JoinApplicationResult<ConnectorTableHandle> takeAny(JoinType type, List<Roles> choices, ConnectorExpression condition)
            throws DeclinedException
    {
        List<DeclinedException> reasons = new ArrayList<>();
        for (Roles roles : choices) {
            try {
                Plan.Scan joined = take(type, roles.large(), roles.small(), condition);
                Map<ColumnHandle, ColumnHandle> large = outputs(roles.large(), UnaryOperator.identity());
                Map<ColumnHandle, ColumnHandle> small = outputs(roles.small(), column -> joined.joins().getLast().output(joined.joins().size() - 1, column));
                return new JoinApplicationResult<>(new QfcTableHandle(joined), roles.leftIsLarge() ? large : small, roles.leftIsLarge() ? small : large, false);
            }
            catch (DeclinedException e) {
                reasons.add(e);
            }
        }
        throw reasons.getFirst();
    }

    private Plan.Scan take(JoinType type, JoinSide large, JoinSide small, ConnectorExpression offered)
            throws DeclinedException
    {
        checkShape(type, large, small);
        JoinCondition condition = JoinCondition.of(offered, large, small);
        if (type != JoinType.INNER && !condition.others().isEmpty()) {
            throw new DeclinedException("It is an outer join with a condition besides its keys.", "Filter the small side in a subquery, and the result in WHERE.");
        }

        boolean distinct = isDistinct(small, condition);
        Dimension dimension = new Dimension(small.plan().scan(), costs.listFiles(large, small), condition.smallKeys(), columnsToKeep(small, condition), distinct);
        Join join = new Join(type != JoinType.INNER, condition.largeKeys(), dimension);
        costs.check(large, small, dimension);

        int position = large.plan().scan().joins().size();
        Map<String, QfcColumnHandle.FromFields> joinedColumns = Maps.transformValues(small.assignments(), column -> join.output(position, QfcColumnHandle.FromFields.of(column)));
        Plan.Scan scan = large.plan().scan().withJoin(join).withDerivedColumns(joinedColumns.values());

        Map<String, ColumnHandle> assignments = ImmutableMap.<String, ColumnHandle>builder().putAll(large.assignments()).putAll(joinedColumns).buildOrThrow();
        List<ScanExpression> filters = new ArrayList<>();
        for (ConnectorExpression conjunct : condition.others()) {
            filters.add(large.context().withPlan(scan).translator(assignments).translate(conjunct));
        }
        return scan.withFilter(new ScanFilter(TupleDomain.all(), filters));
    }

    private static void checkShape(JoinType type, JoinSide large, JoinSide small)
            throws DeclinedException
    {
        if (!ScanSessionProperties.isJoinPushdownEnabled(large.context().session())) {
            throw DeclinedException.turnedOff(ScanSessionProperties.JOIN_PUSHDOWN_ENABLED);
        }
        if (type == JoinType.FULL_OUTER) {
            throw new DeclinedException("A full join needs to know which rows of its small side no split has matched.", "Use a left join if those rows are not needed.");
        }
        if (large.columns().contains(QfcColumnHandle.ROW_ID) || small.columns().contains(QfcColumnHandle.ROW_ID) || large.context().statement().kind() == StatementContext.Kind.OPTIMIZE) {
            throw new DeclinedException("One of its sides is the table that the statement changes.", "Nothing is needed.");
        }
        if (!Stacking.JOIN.isAllowedOn(large.plan())) {
            throw new DeclinedException("Its large side is aggregated or limited.", "Nothing is needed if few rows are left of that side.");
        }
        if (small.table().external() || small.columns().contains(QfcColumnHandle.PATH) || !small.plan().scan().filter().paths().isAll()) {
            throw new DeclinedException("Its small side reads outside files or $path.", "Copy that side into a table.");
        }
    }

    /// Whether the small side is a DISTINCT of the keys, as an IN with a subquery makes it. Any other operator on it declines
    /// the join, since ties and rounding could give each node other rows.
    private static boolean isDistinct(JoinSide small, JoinCondition condition)
            throws DeclinedException
    {
        return switch (small.plan()) {
            case Plan.Scan _ -> false;
            case Plan.Aggregate aggregate when aggregate.calls().isEmpty() && Set.copyOf(aggregate.keys()).equals(Set.copyOf(condition.smallKeys())) -> true;
            case Plan.Aggregate _, Plan.TopN _, Plan.Limit _ -> throw new DeclinedException("Its small side is aggregated or limited.", "Store that side in a table or a materialized view.");
        };
    }

    /// A key need not be kept as a column where equal values are identical, since the large side has the same.
    private static List<QfcColumnHandle.FromFields> columnsToKeep(JoinSide small, JoinCondition condition)
    {
        return small.columns().stream()
                .flatMap(column -> column instanceof QfcColumnHandle.FromFields values ? Stream.of(values) : Stream.empty())
                .filter(column -> !condition.smallKeys().contains(column) || !ValueOrder.of(TypeMapping.toStorageType(column.type())).orElseThrow().isEqualByBits())
                .sorted(comparing(QfcColumnHandle::name))
                .toList();
    }

    /// What each column of a side has become. The engine asks this of all that it could read, though it uses only those that it offered.
    private Map<ColumnHandle, ColumnHandle> outputs(JoinSide side, UnaryOperator<QfcColumnHandle.FromFields> output)
    {
        return Maps.toMap(
                definitions.columnHandles(new QfcTableHandle(side.plan())).values(),
                column -> column instanceof QfcColumnHandle.FromFields values ? output.apply(values) : column);
    }
}
