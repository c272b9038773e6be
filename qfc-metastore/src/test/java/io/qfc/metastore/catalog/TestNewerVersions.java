package io.qfc.metastore.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.qfc.format.schema.Field;
import io.qfc.metastore.codec.Frames;
import io.qfc.metastore.codec.Json;
import io.qfc.metastore.error.MetastoreException;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.testing.MemoryStore;
import io.qfc.metastore.testing.Numbers;
import io.qfc.metastore.testing.TickingClock;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestNewerVersions
{
    private final TickingClock clock = new TickingClock();
    private final MemoryStore store = new MemoryStore(clock);
    private final String tableLog = new Numbers(store, clock).create(1, 2, 3).table().directory().path("log");
    private final Numbers numbers = new Numbers(store, clock);

    @Test
    void testUnknownFieldsOfTableAreKept()
    {
        List<String> places = List.of("/body", "/body/definition", "/body/definition/columns/0", "/body/manifests/0");
        edit(store.list(tableLog).getLast(), entry -> {
            entry.put("unknown", 1);
            places.forEach(place -> ((ObjectNode) entry.at(place)).putObject("unknown").put("at", place));
        });
        numbers.table().alter(definition -> definition.toBuilder().renameField(Numbers.ID, "m").addColumn(Field.of("added", Numbers.TYPE)).build());
        JsonNode entry = read(store.list(tableLog).getLast());
        assertThat(entry.at("/version").asInt()).isEqualTo(2);
        places.forEach(place -> assertThat(entry.at(place + "/unknown/at").asText()).isEqualTo(place));
        assertThat(numbers.rows()).containsExactly(1L, 2L, 3L);
    }

    @Test
    void testUnknownFieldsOfCatalogAreKept()
    {
        edit(store.list("catalog").getFirst(), entry -> List.of("/body", "/body/schemas/0").forEach(place -> ((ObjectNode) entry.at(place)).put("unknown", 1)));
        edit(store.list("catalog").getLast(), entry -> ((ObjectNode) entry.at("/body/relations/0")).put("unknown", 1));
        numbers.catalog().renameSchema("s", "a");
        JsonNode entry;
        do {
            numbers.catalog().createSchema("z" + clock.millis(), Map.of());
            entry = read(store.list("catalog").getLast());
        }
        while (entry.at("/checkpoint").asInt() == 1);
        assertThat(Stream.of("/body/unknown", "/body/schemas/0/unknown", "/body/relations/0/unknown").map(entry::at)).allMatch(JsonNode::isInt);
    }

    @Test
    void testReaderFeature()
    {
        edit(store.list(tableLog).getLast(), entry -> entry.putArray("reader_features").add("teleport"));
        assertThatThrownBy(numbers::snapshot).isInstanceOf(MetastoreException.NewerVersion.class).hasMessageContainingAll(tableLog, "teleport", "newer version");
    }

    @Test
    void testWriterFeature()
    {
        edit(store.list(tableLog).getLast(), entry -> entry.putArray("writer_features").add("teleport"));
        assertThat(numbers.rows()).containsExactly(1L, 2L, 3L);
        assertThatThrownBy(() -> numbers.insert(4)).isInstanceOf(MetastoreException.NewerVersion.class).hasMessageContaining("teleport");
        List<String> files = store.paths();
        assertThatThrownBy(() -> numbers.table().removeOrphanFiles(Numbers.NO_RETENTION)).isInstanceOf(MetastoreException.NewerVersion.class);
        assertThat(store.paths()).isEqualTo(files);
    }

    private ObjectNode read(Store.Listed file)
    {
        return Json.parse(Frames.unframeJson(store.read(file.path()).orElseThrow()));
    }

    private void edit(Store.Listed file, Consumer<ObjectNode> edit)
    {
        ObjectNode entry = read(file);
        edit.accept(entry);
        store.overwrite(file.path(), Frames.frameJson(Json.print(entry)));
    }
}
