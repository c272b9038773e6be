package io.qfc.plugin.expression;

import com.google.common.collect.Lists;
import io.qfc.format.expression.Expression;
import io.qfc.format.expression.LikePattern;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.schema.DataType;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.plugin.function.BoundFunction;
import io.qfc.plugin.function.FunctionLibrary;
import io.qfc.plugin.function.WideningCast;
import io.qfc.plugin.handle.Condition;
import io.qfc.plugin.handle.Pushdown;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.Term;
import io.qfc.plugin.type.Scalars;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.predicate.TupleDomain;

import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/// Compiles terms and conditions to expressions over the positions of a table's definition.
/// The hidden columns are no fields of it; the listing of files and the page source see to them.
public final class TableExpressions
{
    private final TableDefinition definition;

    public TableExpressions(TableDefinition definition)
    {
        this.definition = requireNonNull(definition, "definition is null");
    }

    public Expression compile(QfcColumnHandle column)
    {
        if (column.term().isPresent()) {
            return compile(column.term().orElseThrow());
        }
        FileSchema.Located field = definition.fileSchema().field(column.leafId());
        // An opaque type of another engine is presented, and so compared, as varbinary
        return new Expression.Reference(field.path(), field.type() instanceof DataType.Opaque ? TypeMapping.toStorageType(column.type()) : field.type());
    }

    public Expression compile(Term term)
    {
        return switch (term) {
            case Term.Column(QfcColumnHandle column) -> compile(column);
            case Term.Constant(NullableValue constant) -> new Expression.Literal(
                    TypeMapping.toStorageType(constant.getType()),
                    constant.isNull() ? null : Scalars.toScalar(constant.getType(), constant.getValue()));
            case Term.Call call -> {
                BoundFunction bound = FunctionLibrary.bind(call).orElseThrow(() -> new IllegalArgumentException("Cannot compute " + call));
                yield new Expression.Call(bound.function(), Lists.transform(bound.arguments(), this::compile));
            }
        };
    }

    public RowPredicate compile(Condition condition)
    {
        return switch (condition) {
            case Condition.AllOf all -> RowPredicate.and(Lists.transform(all.terms(), this::compile));
            case Condition.AnyOf any -> new RowPredicate.Or(Lists.transform(any.terms(), this::compile));
            case Condition.In in -> WideningCast.test(compile(in.term()), Domains.toPredicate(in.domain(), in.nanAllowed()));
            case Condition.Like like -> new RowPredicate.Test(compile(like.term()), LikePattern.compile(like.pattern(), like.escape(), like.negated()).orElseThrow());
            case Condition.Compare compare -> new RowPredicate.Compare(compare.comparison(), compile(compare.left()), compile(compare.right()), compare.outcome());
        };
    }

    /// The domains that a scan can enforce on stored values; the others count as true.
    public RowPredicate compile(TupleDomain<QfcColumnHandle> domains)
    {
        return domains.getDomains()
                .map(byColumn -> RowPredicate.and(byColumn.entrySet().stream()
                        .filter(entry -> entry.getKey().isFromFields() && Domains.isEnforceable(entry.getKey().type()))
                        .map(entry -> compile(Condition.In.of(new Term.Column(entry.getKey()), entry.getValue())))
                        .toList()))
                .orElse(RowPredicate.FALSE);
    }

    /// All of the pushed filter but a domain of `$path`.
    public RowPredicate filter(Pushdown pushdown)
    {
        return RowPredicate.and(Stream.concat(Stream.of(compile(pushdown.domain())), pushdown.conditions().stream().map(this::compile)).toList());
    }
}
