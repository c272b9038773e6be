package io.qfc.plugin.expression.function;

import com.google.common.collect.Lists;
import io.qfc.format.array.FlatArray;
import io.qfc.format.array.RowMask;
import io.qfc.format.array.Scalar;
import io.qfc.format.array.ValueOrder;
import io.qfc.format.expression.ValuePredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.expression.Verdict;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.plugin.type.BlockConverter;
import io.qfc.plugin.type.Scalars;
import io.qfc.plugin.type.TypeMapping;
import io.trino.spi.block.Block;
import io.trino.spi.predicate.Domain;
import io.trino.spi.predicate.Range;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeUtils;
import org.jspecify.annotations.Nullable;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

import static io.trino.spi.type.NumberType.NUMBER;

/// Turns Trino's domains into the format's predicates.
public final class Domains
{
    private Domains() {}

    /// Whether a scan can enforce a domain of this type: any that is orderable and scalar.
    public static boolean isEnforceable(Type type)
    {
        return type.equals(NUMBER) || ValueOrder.of(TypeMapping.toStorageType(type)).isPresent();
    }

    public static ValuePredicate toPredicate(Domain domain, boolean nanAllowed)
    {
        Type type = domain.getType();
        if (type.equals(NUMBER)) {
            return new EngineOrdered(domain);
        }
        List<ValueRange> ranges = Lists.transform(domain.getValues().getRanges().getOrderedRanges(), range -> toRange(type, range));
        return new ValueSet(TypeMapping.toStorageType(type), ranges, domain.isNullAllowed(), nanAllowed);
    }

    private static ValueRange toRange(Type type, Range range)
    {
        Function<Optional<Object>, @Nullable Scalar> end = value -> value.map(present -> Scalars.toScalar(type, present)).orElse(null);
        return new ValueRange(end.apply(range.getLowValue()), range.isLowInclusive(), end.apply(range.getHighValue()), range.isHighInclusive());
    }

    /// Tests values that are opaque to the format with the engine's own operators.
    private record EngineOrdered(Domain domain)
            implements ValuePredicate
    {
        @Override
        public void refineFlat(FlatArray values, RowMask mask)
        {
            Block block = new BlockConverter(domain.getType()).toValueBlock(values);
            mask.retainIf(row -> domain.includesNullableValue(TypeUtils.readNativeValue(domain.getType(), block, row)));
        }

        @Override
        public Verdict judge(ColumnStatistics statistics)
        {
            boolean nulls = statistics.mayHaveNulls();
            boolean values = !statistics.isAllNull();
            return Verdict.of(
                    (nulls && domain.isNullAllowed()) || (values && !domain.getValues().isNone()),
                    (nulls && !domain.isNullAllowed()) || (values && !domain.getValues().isAll()));
        }
    }
}
