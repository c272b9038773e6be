package io.qfc.metastore.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.qfc.metastore.codec.Frames;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.table.Operation;
import io.qfc.metastore.testing.FaultyStore;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.airlift.slice.Slices.utf8Slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// Damaged metadata gives the right answer or an error that names the file.
final class TestDamage
{
    private static final List<Long> ROWS = List.of(2L, 3L, 4L, 5L);

    private final TickingClock clock = new TickingClock();
    private final MemoryStore store = new MemoryStore(clock);
    private final Numbers numbers = new Numbers(store, clock).create(1, 2, 3);
    private final List<String> metadata;
    private final Set<String> needed;

    TestDamage()
    {
        numbers.deleting(value -> value == 1).commit();
        numbers.insert(4);
        numbers.insert(5);
        metadata = store.paths().stream().filter(path -> !path.endsWith(".qfc")).toList();
        FaultyStore recorder = new FaultyStore(store);
        new Numbers(recorder, clock).rows();
        needed = recorder.calls().stream().map(FaultyStore.Call::path).collect(toImmutableSet());
    }

    @Test
    void testEveryByte()
    {
        Random random = new Random(1);
        damageEveryFile(_ -> IntStream.of(random.nextInt(Byte.SIZE)));
    }

    @Tag("long")
    @Test
    void testEveryBit()
    {
        System.out.println("Damaged files read: " + damageEveryFile(_ -> IntStream.range(0, Byte.SIZE)));
    }

    @Test
    void testMissingFile()
    {
        List<String> newest = List.of(store.list("catalog").getLast().path(), store.list(numbers.table().directory().path("log")).getLast().path());
        for (String path : metadata) {
            if (!newest.contains(path)) {
                MemoryStore damaged = store.copy();
                damaged.delete(path);
                checkOutcome(damaged, path);
            }
        }
    }

    @Test
    void testOneIntactFileInPlaceOfAnother()
    {
        for (String path : metadata) {
            for (String other : Sets.difference(Set.copyOf(metadata), Set.of(path))) {
                MemoryStore damaged = store.copy();
                damaged.overwrite(path, store.read(other).orElseThrow());
                checkOutcome(damaged, path);
            }
        }
    }

    @Test
    void testWriterDoesNotFillGap()
    {
        Numbers other = new Numbers(store, clock);
        other.insert(6);
        String lost = store.list(other.table().directory().path("log")).getLast().path();
        other.insert(7);
        store.delete(lost);
        assertThatThrownBy(() -> numbers.insert(8)).isInstanceOf(MetastoreException.Corrupt.class).hasMessageContaining(lost);
    }

    @Test
    void testNothingIsDeletedWhileMetadataIsDamaged()
    {
        numbers.write(numbers.snapshot(), 6);
        for (String path : metadata) {
            if (path.startsWith("tables") && !path.endsWith(".qfd")) {
                MemoryStore damaged = store.copy();
                Numbers warm = new Numbers(damaged, clock);
                warm.rows();
                damaged.overwrite(path, utf8Slice("damaged"));
                assertThatThrownBy(() -> warm.table().removeOrphanFiles(Numbers.NO_RETENTION)).hasMessageContaining(path);
                assertThatThrownBy(() -> warm.table().expireSnapshots(Numbers.NO_RETENTION, 1)).hasMessageContaining(path);
                assertThat(damaged.paths()).isEqualTo(store.paths());
            }
        }
    }

    @Test
    void testHintIsOnlyHint()
    {
        while (numbers.snapshot().version() < 520) {
            numbers.begin(Operation.APPEND).putSummary("filler", "").commit();
        }
        String hint = numbers.table().directory().path("log/hint.json");
        assertThat(store.exists(hint)).isTrue();
        for (long version : new long[] {0, 1, 256, 519, 9999, Long.MAX_VALUE, -1}) {
            store.overwrite(hint, Frames.frameJson(Json.print(Json.newObject().put("version", version))));
            assertThat(new Numbers(store, clock).snapshot().version()).isEqualTo(520);
        }
        store.overwrite(hint, Slices.EMPTY_SLICE);
        assertThat(new Numbers(store, clock).snapshot().version()).isEqualTo(520);
    }

    @Test
    void testWrongContentUnderValidChecksum()
    {
        mutateEntries(1500);
    }

    @Tag("long")
    @Test
    void testMuchWrongContentUnderValidChecksum()
    {
        mutateEntries(100_000);
    }

    /// What such an entry says is believed if it can be, so all that is asked is that a failure be one of ours.
    private void mutateEntries(int rounds)
    {
        List<String> entries = metadata.stream().filter(path -> path.endsWith(".json") && needed.contains(path)).toList();
        int refused = 0;
        for (int seed = 0; seed < rounds; seed++) {
            Random random = new Random(seed);
            String path = entries.get(seed % entries.size());
            ObjectNode entry = Json.parse(Frames.unframeJson(store.read(path).orElseThrow()));
            mutate(entry, random);
            MemoryStore damaged = store.copy();
            damaged.overwrite(path, Frames.frameJson(Json.print(entry)));
            try {
                LogTarget.readEverything(new Numbers(damaged, clock).catalog());
            }
            catch (MetastoreException _) {
                refused++;
            }
            catch (RuntimeException e) {
                throw new AssertionError("seed %s made %s".formatted(seed, entry), e);
            }
        }
        assertThat(refused).isBetween(rounds / 4, rounds - 1);
    }

    private static void mutate(ObjectNode root, Random random)
    {
        List<Consumer<UnaryOperator<JsonNode>>> slots = new ArrayList<>();
        findSlots(root, slots);
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        slots.get(random.nextInt(slots.size())).accept(value -> {
            if (value.isTextual() && value.textValue().matches("([\\w+/]{4}){4,}([\\w+/=]{4})") && random.nextInt(8) > 0) {
                byte[] bytes = Base64.getDecoder().decode(value.textValue().replace('_', '/'));
                bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? random.nextInt(4) : random.nextInt());
                return nodes.textNode(Base64.getEncoder().encodeToString(bytes));
            }
            List<JsonNode> values = List.of(
                    nodes.nullNode(),
                    nodes.arrayNode(),
                    nodes.objectNode(),
                    nodes.textNode("../x"),
                    nodes.numberNode(random.nextInt(6) - 1),
                    nodes.numberNode(Integer.MAX_VALUE),
                    nodes.numberNode(Long.MAX_VALUE),
                    nodes.arrayNode().add(value).add(value),
                    value.isArray() ? ((ArrayNode) value.deepCopy()).addAll((ArrayNode) value) : nodes.booleanNode(true));
            return values.get(random.nextInt(values.size()));
        });
    }

    private static void findSlots(JsonNode node, List<Consumer<UnaryOperator<JsonNode>>> slots)
    {
        if (node instanceof ObjectNode object) {
            object.forEachEntry((key, value) -> slots.add(edit -> object.set(key, edit.apply(value))));
        }
        if (node instanceof ArrayNode array) {
            IntStream.range(0, array.size()).forEach(index -> slots.add(edit -> array.set(index, edit.apply(array.get(index)))));
        }
        node.forEach(child -> findSlots(child, slots));
    }

    private int damageEveryFile(IntFunction<IntStream> bitsOfByte)
    {
        int cases = 0;
        for (String path : metadata) {
            Slice intact = store.read(path).orElseThrow();
            for (int position = 0; position < intact.length() && needed.contains(path); position++) {
                List<Slice> variants = new ArrayList<>(List.of(intact.slice(0, position)));
                for (int bit : bitsOfByte.apply(position).toArray()) {
                    variants.add(intact.copy());
                    variants.getLast().setByte(position, (byte) (intact.getByte(position) ^ (1 << bit)));
                }
                for (Slice variant : variants) {
                    store.overwrite(path, variant);
                    checkOutcome(store, path);
                    cases++;
                }
            }
            store.overwrite(path, intact);
        }
        return cases;
    }

    private void checkOutcome(Store damaged, String path)
    {
        Numbers cold = new Numbers(damaged, clock);
        if (needed.contains(path)) {
            assertThatThrownBy(cold::rows).isInstanceOf(MetastoreException.Corrupt.class).hasMessageContaining(path);
        }
        else {
            assertThat(cold.rows()).isEqualTo(ROWS);
        }
    }
}
