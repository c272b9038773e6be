package io.qfc.plugin.expression;

import com.google.common.collect.ImmutableList;
import io.qfc.format.array.Scalar;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.expression.function.BoundFunction;
import io.qfc.plugin.expression.function.Condition;
import io.qfc.plugin.expression.function.ConditionFunction;
import io.qfc.plugin.expression.function.Domains;
import io.qfc.plugin.expression.function.EngineEvaluator;
import io.qfc.plugin.expression.function.FunctionLibrary;
import io.qfc.plugin.expression.function.WideningCast;
import io.qfc.plugin.plan.QfcColumnHandle;
import io.qfc.plugin.plan.ScanExpression;
import io.qfc.plugin.plan.ScanFilter;
import io.qfc.plugin.type.Scalars;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.predicate.TupleDomain;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/// Compiles a scan's expressions and filters to those of the format, over the positions that fields have in a table's definition.
/// Equal expressions compile to one object, which the format then evaluates once. Thread-safe.
public final class ExpressionCompiler
{
    private final TableDefinition definition;
    private final EngineEvaluator evaluator;
    private final List<BoundJoin> joins;
    private final Map<ScanExpression, Expression> compiled = new HashMap<>();

    /// For expressions over one table that are only judged by statistics, and never evaluated.
    public ExpressionCompiler(TableDefinition definition)
    {
        this(definition, EngineEvaluator.NONE, List.of());
    }

    public ExpressionCompiler(TableDefinition definition, EngineEvaluator evaluator, List<BoundJoin> joins)
    {
        this.joins = ImmutableList.copyOf(joins);
        this.definition = requireNonNull(definition, "definition is null");
        this.evaluator = requireNonNull(evaluator, "evaluator is null");
    }

    /// Empty if a scan cannot compute the call.
    public Optional<BoundFunction> tryBind(ScanExpression.Call call)
    {
        return FunctionLibrary.bind(call, evaluator);
    }

    public synchronized Expression compile(ScanExpression expression)
    {
        Expression result = compiled.get(expression);
        if (result == null) {
            result = switch (expression) {
                case ScanExpression.Field field -> compileField(field);
                case ScanExpression.Joined joined -> joins.get(joined.join()).value(joined.column(), keysOf(joins.get(joined.join())));
                case ScanExpression.Constant(NullableValue constant) -> compileConstant(constant);
                case ScanExpression.Call call -> compileCall(bind(call));
            };
            compiled.put(expression, result);
        }
        return result;
    }

    private Expression compileField(ScanExpression.Field field)
    {
        FileSchema.Located located = definition.fileSchema().field(field.id());
        // An opaque type of another engine is presented, and so compared, as varbinary.
        return new Expression.Reference(located.path(), located.type() instanceof DataType.Opaque ? TypeMapping.toStorageType(field.type()) : located.type());
    }

    private static Expression compileConstant(NullableValue constant)
    {
        Scalar value = constant.isNull() ? null : Scalars.toScalar(constant.getType(), constant.getValue());
        return new Expression.Literal(TypeMapping.toStorageType(constant.getType()), value);
    }

    private Expression compileCall(BoundFunction call)
    {
        return new Expression.Call(call.function(), call.arguments().stream().map(this::compile).toList());
    }

    private BoundFunction bind(ScanExpression.Call call)
    {
        return tryBind(call).orElseThrow(() -> new IllegalArgumentException("A scan cannot compute " + call));
    }

    /// The keys of a join on the side of the scan.
    public List<Expression> keysOf(BoundJoin bound)
    {
        return bound.join().keys().stream().map(key -> compile(key.expression())).toList();
    }

    /// What the joins ask of a row.
    public RowPredicate joinFilter()
    {
        return RowPredicate.and(joins.stream().map(bound -> bound.filter(keysOf(bound))).toList());
    }

    /// All of a filter but its domain of `$path`, which the listing of files applies.
    public RowPredicate compile(ScanFilter filter)
    {
        List<RowPredicate> conjuncts = new ArrayList<>();
        conjuncts.add(compile(filter.domain()));
        filter.conditions().forEach(condition -> conjuncts.add(where(condition, true)));
        return RowPredicate.and(conjuncts);
    }

    /// The domains that a scan can enforce on the fields of a row. The others count as true.
    public RowPredicate compile(TupleDomain<QfcColumnHandle> domains)
    {
        if (domains.isNone()) {
            return RowPredicate.FALSE;
        }
        List<RowPredicate> conjuncts = new ArrayList<>();
        domains.getDomains().orElseThrow().forEach((column, domain) -> {
            if (column instanceof QfcColumnHandle.FromFields values && Domains.isEnforceable(column.type())) {
                // The engine means a domain to hold NaN only if it holds every value.
                conjuncts.add(WideningCast.test(compile(values.expression()), Domains.toPredicate(domain, domain.getValues().isAll())));
            }
        });
        return RowPredicate.and(conjuncts);
    }

    /// The predicate that holds where a boolean expression has the value `outcome`.
    private RowPredicate where(ScanExpression expression, boolean outcome)
    {
        if (expression instanceof ScanExpression.Call call && bind(call) instanceof BoundFunction(ConditionFunction function, List<ScanExpression> operands)) {
            return function.condition().where(outcome, new CompiledOperands(operands));
        }
        return ConditionFunction.is(compile(expression), outcome);
    }

    private final class CompiledOperands
            implements Condition.Operands
    {
        private final List<ScanExpression> operands;

        CompiledOperands(List<ScanExpression> operands)
        {
            this.operands = operands;
        }

        @Override
        public int count()
        {
            return operands.size();
        }

        @Override
        public Expression value(int position)
        {
            return compile(operands.get(position));
        }

        @Override
        public RowPredicate where(int position, boolean outcome)
        {
            return ExpressionCompiler.this.where(operands.get(position), outcome);
        }
    }
}
