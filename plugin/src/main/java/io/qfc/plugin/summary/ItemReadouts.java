package io.qfc.plugin.summary;

import io.airlift.slice.Slice;
import io.qfc.format.summary.Readout;
import io.qfc.plugin.type.StateType;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;

import java.util.List;

import static io.qfc.plugin.summary.ForSummaries.STATE;
import static io.qfc.plugin.summary.NativeValues.toItem;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarcharType.VARCHAR;

/// The templates of the readouts of sketches that count items.
public final class ItemReadouts
{
    private static final String TOP_ITEM = "row(item varchar, frequency bigint)";

    private final StateReader reader = new StateReader();

    /// Trino requires the constructor to declare the type variables of instance functions.
    @TypeParameter("G")
    @TypeParameter("T")
    public ItemReadouts() {}

    @ScalarFunction("summary_cardinality")
    @Description("The number of distinct items")
    @ForSummaries(Readout.Cardinality.class)
    @SqlType(StandardTypes.BIGINT)
    public long cardinality(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state)
    {
        return reader.ask(type, state, Readout.Cardinality.class, items -> Math.round(items.cardinality()));
    }

    @ScalarFunction("summary_intersection")
    @Description("The state of the items that are in both states")
    @ForSummaries(Readout.Sets.class)
    @SqlType(STATE)
    public Slice intersection(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state, @SqlType(STATE) Slice other)
    {
        return reader.ask(type, state, Readout.Sets.class, sets -> sets.intersection(((StateType) type).summaries().read(other)).toBytes());
    }

    @ScalarFunction("summary_difference")
    @Description("The state of the items that are in the first state and not in the second")
    @ForSummaries(Readout.Sets.class)
    @SqlType(STATE)
    public Slice difference(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state, @SqlType(STATE) Slice other)
    {
        return reader.ask(type, state, Readout.Sets.class, sets -> sets.difference(((StateType) type).summaries().read(other)).toBytes());
    }

    @ScalarFunction("summary_frequency")
    @Description("The number of times an item occurs")
    @ForSummaries(Readout.Frequencies.class)
    @TypeParameter("T")
    @SqlType(StandardTypes.BIGINT)
    public long frequency(@TypeParameter(STATE) Type type, @TypeParameter("T") Type itemType, @SqlType(STATE) Slice state, @SqlType("T") Object item)
    {
        return reader.ask(type, state, Readout.Frequencies.class, frequencies -> frequencies.frequency(toItem(itemType, item)));
    }

    @ScalarFunction("summary_frequency")
    @Description("The number of times an item occurs in a group")
    @ForSummaries(Readout.GroupFrequencies.class)
    @TypeParameter("G")
    @TypeParameter("T")
    @SqlType(StandardTypes.BIGINT)
    public long groupFrequency(
            @TypeParameter(STATE) Type type,
            @TypeParameter("G") Type groupType,
            @TypeParameter("T") Type itemType,
            @SqlType(STATE) Slice state,
            @SqlType("G") Object group,
            @SqlType("T") Object item)
    {
        return reader.ask(type, state, Readout.GroupFrequencies.class, frequencies -> frequencies.frequency(toItem(groupType, group), toItem(itemType, item)));
    }

    @ScalarFunction("summary_top_items")
    @Description("The most frequent items, as text, most frequent first")
    @ForSummaries(Readout.TopItems.class)
    @SqlType("array(" + TOP_ITEM + ")")
    public Block topItems(@TypeParameter(STATE) Type type, @TypeParameter(TOP_ITEM) Type rowType, @SqlType(STATE) Slice state)
    {
        List<Readout.TopItems.Entry> entries = reader.ask(type, state, Readout.TopItems.class, Readout.TopItems::topItems);
        RowBlockBuilder rows = ((RowType) rowType).createBlockBuilder(null, entries.size());
        for (Readout.TopItems.Entry entry : entries) {
            rows.buildEntry(fields -> {
                VARCHAR.writeSlice(fields.getFirst(), entry.label());
                BIGINT.writeLong(fields.getLast(), entry.frequency());
            });
        }
        return rows.build();
    }

    @ScalarFunction("summary_l2")
    @Description("The square root of the sum of the items' squared frequencies")
    @ForSummaries(Readout.Moments.class)
    @SqlType(StandardTypes.DOUBLE)
    public double l2(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state)
    {
        return reader.ask(type, state, Readout.Moments.class, Readout.Moments::l2);
    }

    @ScalarFunction("summary_entropy")
    @Description("The entropy of the items' frequencies, in bits")
    @ForSummaries(Readout.Moments.class)
    @SqlType(StandardTypes.DOUBLE)
    public double entropy(@TypeParameter(STATE) Type type, @SqlType(STATE) Slice state)
    {
        return reader.ask(type, state, Readout.Moments.class, Readout.Moments::entropy);
    }
}
