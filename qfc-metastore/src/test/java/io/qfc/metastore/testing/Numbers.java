package io.qfc.metastore.testing;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Longs;
import io.qfc.format.array.LongArray;
import io.qfc.format.array.Scalar;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.format.expression.RowPredicate;
import io.qfc.format.expression.ValueRange;
import io.qfc.format.expression.ValueSet;
import io.qfc.format.schema.DataType;
import io.qfc.format.schema.Field;
import io.qfc.format.schema.FieldPath;
import io.qfc.format.statistics.ColumnStatistics;
import io.qfc.format.statistics.DistinctSketch;
import io.qfc.metastore.catalog.Catalog;
import io.qfc.metastore.catalog.RelationName;
import io.qfc.metastore.definition.FileSchema;
import io.qfc.metastore.definition.TableDefinition;
import io.qfc.metastore.manifest.DataFile;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.Partition;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.store.Warehouse;
import io.qfc.metastore.table.FileRows;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.table.Retention;
import io.qfc.metastore.table.RowMatcher;
import io.qfc.metastore.table.Snapshot;
import io.qfc.metastore.table.Table;
import io.qfc.metastore.table.Transaction;
import org.roaringbitmap.RoaringBitmap;

import java.time.Duration;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

import static org.assertj.core.api.Assertions.assertThat;

/// One process's view of the table `s.t`, which has the one column `n`. Its data files are bare longs,
/// so that tests can read rows through the metastore alone and compare them with a model.
public final class Numbers
{
    public static final RelationName NAME = new RelationName("s", "t");
    public static final DataType TYPE = DataType.Primitive.INT64;
    public static final TableDefinition DEFINITION = TableDefinition.builder().addColumn(Field.of("n", TYPE)).build();
    public static final int ID = 1;
    public static final Retention NO_RETENTION = new Retention(Duration.ZERO, Duration.ZERO);

    private final Catalog catalog;

    public Numbers(Store store, InstantSource clock)
    {
        this(new Catalog(new Warehouse(store, 256 << 20, clock)));
    }

    private Numbers(Catalog catalog)
    {
        this.catalog = catalog;
    }

    /// The view of a process whose drops keep their files for an hour.
    public Numbers retainingDrops()
    {
        return new Numbers(new Catalog(catalog.directory(catalog.newTableId()).warehouse(), Duration.ofHours(1)));
    }

    /// Pairs rows by their numbers.
    public RowMatcher matcher()
    {
        Snapshot table = snapshot();
        return (_, wanted, candidates) -> {
            Multiset<Long> unmatched = HashMultiset.create();
            wanted.forEach(rows -> rows.positions().stream().mapToObj(read(table, rows.file())::get).forEach(unmatched::add));
            return candidates.stream().map(rows -> {
                Map<Integer, Long> values = read(table, rows.file());
                return new FileRows(rows.file(), RoaringBitmap.bitmapOf(rows.positions().stream().filter(position -> unmatched.remove(values.get(position))).toArray()));
            }).filter(rows -> !rows.positions().isEmpty()).toList();
        };
    }

    public Catalog catalog()
    {
        return catalog;
    }

    public Numbers create(long... values)
    {
        catalog.createSchema(NAME.schema(), Map.of());
        createTable(NAME, values);
        return this;
    }

    public void createTable(RelationName name, long... values)
    {
        TableId id = catalog.newTableId();
        catalog.createTable(name, id, DEFINITION, write(catalog.directory(id), DEFINITION, values));
    }

    public Table table()
    {
        return table(NAME);
    }

    public Table table(RelationName name)
    {
        return catalog.table(catalog.find(name).orElseThrow().tableId().orElseThrow());
    }

    public Snapshot snapshot()
    {
        return table().snapshot();
    }

    public Transaction begin(Operation operation)
    {
        return begin(snapshot(), operation);
    }

    public Transaction begin(Snapshot base, Operation operation)
    {
        return catalog.table(base.tableId()).begin(base, operation, UUID.randomUUID().toString());
    }

    public Snapshot insert(long... values)
    {
        return inserting(values).commit();
    }

    public Transaction inserting(long... values)
    {
        Snapshot base = snapshot();
        return begin(base, Operation.APPEND).add(write(base, values));
    }

    public Transaction deleting(LongPredicate doomed)
    {
        return changing(snapshot(), doomed, _ -> LongStream.empty());
    }

    /// Replaces each row that matches by the rows that `replacement` gives for it.
    public Transaction changing(Snapshot base, LongPredicate matches, LongFunction<LongStream> replacement)
    {
        Transaction transaction = begin(base, Operation.UPDATE);
        LongStream.Builder added = LongStream.builder();
        for (DataFile file : files(base)) {
            read(base, file).forEach((position, value) -> {
                if (matches.test(value)) {
                    transaction.deleteRows(file.name(), RoaringBitmap.bitmapOf(position));
                    replacement.apply(value).forEach(added);
                }
            });
        }
        return transaction.add(write(base, added.build().toArray()));
    }

    public Transaction optimizing()
    {
        Snapshot base = snapshot();
        Transaction transaction = begin(base, Operation.OPTIMIZE);
        files(base).forEach(file -> transaction.remove(file.name()));
        return transaction.add(write(base, Longs.toArray(rows(base))));
    }

    public List<Long> rows()
    {
        return rows(snapshot());
    }

    /// The live rows in order, after checking that the snapshot's totals agree with them.
    public List<Long> rows(Snapshot snapshot)
    {
        List<Long> rows = files(snapshot).stream().flatMap(file -> read(snapshot, file).values().stream()).sorted().toList();
        assertThat(snapshot.rowCount()).isEqualTo(rows.size());
        return rows;
    }

    public static List<DataFile> files(Snapshot snapshot)
    {
        return ImmutableList.copyOf(snapshot.files(RowPredicate.TRUE));
    }

    public static RowPredicate between(long low, long high)
    {
        return RowPredicate.test(FieldPath.of(0), TYPE, ValueSet.of(TYPE, ValueRange.between(Scalar.of(low), Scalar.of(high))));
    }

    public FileBatch write(Snapshot base, long... values)
    {
        return write(catalog.directory(base.tableId()), base.definition(), values);
    }

    /// Writes the first column of `definition`.
    public static FileBatch write(TableDirectory directory, TableDefinition definition, long... values)
    {
        if (values.length == 0) {
            return FileBatch.EMPTY;
        }
        String name = directory.newDataFileName();
        ByteWriter out = new ByteWriter();
        Arrays.stream(values).forEach(out::writeLong);
        directory.warehouse().write(directory.path(name), out.toSlice());

        int id = definition.columns().getFirst().id();
        LongArray array = new LongArray(values, null);
        DistinctSketch.Builder sketch = new DistinctSketch.Builder(TYPE);
        sketch.add(array);
        FileSchema schema = new FileSchema(definition.fileSchema().columns().subList(0, 1));
        DataFile file = DataFile.of(name, 2, out.size(), 0, values.length, schema, Partition.NONE, Map.of(id, ColumnStatistics.of(TYPE, array)));
        return FileBatch.of(file, Map.of(id, sketch.build()));
    }

    /// The live rows by position.
    private Map<Integer, Long> read(Snapshot snapshot, DataFile file)
    {
        TableDirectory directory = catalog.directory(snapshot.tableId());
        ByteReader in = new ByteReader(directory.warehouse().read(directory.path(file.name())));
        RoaringBitmap deleted = file.deletionVector().map(directory::readDeletedRows).orElseGet(RoaringBitmap::new);
        Map<Integer, Long> rows = new TreeMap<>();
        for (int position = 0; position < file.rowCount(); position++) {
            rows.put(position, in.readLong());
        }
        rows.keySet().removeIf(deleted::contains);
        return rows;
    }
}
