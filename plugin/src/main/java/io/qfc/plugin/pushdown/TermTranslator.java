package io.qfc.plugin.pushdown;

import io.qfc.format.array.ValueOrder;
import io.qfc.metastore.definition.FieldIds;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.table.Snapshot;
import io.qfc.plugin.expression.TableExpressions;
import io.qfc.plugin.function.SafeCalls;
import io.qfc.plugin.handle.QfcColumnHandle;
import io.qfc.plugin.handle.Term;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.connector.ColumnHandle;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.expression.Call;
import io.trino.spi.expression.ConnectorExpression;
import io.trino.spi.expression.Constant;
import io.trino.spi.expression.FieldDereference;
import io.trino.spi.expression.Variable;
import io.trino.spi.predicate.NullableValue;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// Translates the engine's expressions to terms, where a scan of a snapshot can compute them exactly and without failing.
final class TermTranslator
{
    private final ConnectorSession session;
    private final TableDefinition definition;
    private final Map<String, ColumnHandle> assignments;
    private final SafeCalls calls;

    TermTranslator(ConnectorSession session, Snapshot snapshot, Map<String, ColumnHandle> assignments)
    {
        this.session = session;
        this.definition = snapshot.definition();
        this.assignments = assignments;
        TableExpressions expressions = new TableExpressions(definition);
        this.calls = new SafeCalls(term -> expressions.compile(term).statistics(path -> snapshot.statistics(snapshot.definition().fileSchema().idAt(path)), snapshot.rowCount()));
    }

    /// A term of a type that the format can order.
    Optional<Term> translate(ConnectorExpression expression)
    {
        if (!TypeMapping.isStorable(expression.getType()) || ValueOrder.of(TypeMapping.toStorageType(expression.getType())).isEmpty()) {
            return Optional.empty();
        }
        return switch (expression) {
            case Constant constant -> Optional.of(new Term.Constant(new NullableValue(constant.getType(), constant.getValue())));
            case Call call -> translateCall(call);
            default -> column(expression).map(column -> column.term().orElseGet(() -> new Term.Column(column)));
        };
    }

    private Optional<Term> translateCall(Call call)
    {
        List<Term> arguments = new ArrayList<>();
        call.getArguments().forEach(argument -> translate(argument).ifPresent(arguments::add));
        if (arguments.size() < call.getArguments().size() || call.getFunctionName().getCatalogSchema().isPresent()) {
            return Optional.empty();
        }
        String function = call.getFunctionName().getName();
        if (function.equals(Term.Call.CAST) && arguments.getFirst().type() instanceof TimestampType && call.getType() instanceof TimestampWithTimeZoneType) {
            arguments.add(new Term.Constant(NullableValue.of(VARCHAR, utf8Slice(session.getTimeZoneKey().getId()))));
        }
        return calls.admit(new Term.Call(function, call.getType(), arguments));
    }

    /// A stored or computed column, or a member of one that is reached through rows alone.
    Optional<QfcColumnHandle> column(ConnectorExpression expression)
    {
        return switch (expression) {
            case Variable variable -> Optional.ofNullable((QfcColumnHandle) assignments.get(variable.getName())).filter(QfcColumnHandle::isFromFields);
            case FieldDereference dereference -> column(dereference.getTarget()).map(row -> member(row, dereference.getField()));
            default -> Optional.empty();
        };
    }

    private QfcColumnHandle member(QfcColumnHandle row, int position)
    {
        FieldIds ids = definition.fileSchema().field(row.leafId()).ids().children().get(position);
        RowType.Field member = ((RowType) row.type()).getFields().get(position);
        return row.member(ids.id(), member.getName().orElse(String.valueOf(position + 1)), member.getType());
    }
}
