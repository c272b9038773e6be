package io.qfc.plugin.storage;

import io.trino.filesystem.Location;
import org.junit.jupiter.api.Test;

import java.nio.file.Path;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestStorageLocation
{
    @Test
    void testLocalForms()
    {
        for (String text : List.of("/data/my lake", "/data/my lake/", "/data/./my lake", "file:/data/my lake", "file:///data/my lake/", "file:///data/my%20lake", "FILE://localhost/data/my lake")) {
            assertThat(StorageLocation.parse(text)).as(text).isEqualTo(new StorageLocation.Local(Path.of("/data/my lake")));
        }
        assertThat(StorageLocation.parse("var/lake")).isEqualTo(new StorageLocation.Local(Path.of("").toAbsolutePath().resolve("var/lake")));
        assertThat(StorageLocation.parse("file:///data/a#b?c")).hasToString("/data/a#b?c");
        assertThat(StorageLocation.parse("/data/100%25")).hasToString("/data/100%25");
    }

    @Test
    void testObjectStore()
    {
        assertThat(StorageLocation.parse("s3://bucket/lake")).isEqualTo(new StorageLocation.Remote(Location.of("s3://bucket/lake")));
    }

    @Test
    void testShellSyntax()
    {
        assertThatThrownBy(() -> StorageLocation.parse("\"/data/lake\"")).hasMessage("a location is written without quotes: \"/data/lake\"");
        assertThatThrownBy(() -> StorageLocation.parse("'s3://bucket/lake'")).hasMessageContaining("without quotes");
        assertThatThrownBy(() -> StorageLocation.parse("~/lake")).hasMessage("~ is not expanded, so give the whole path: ~/lake");
        assertThat(StorageLocation.parse("./~lake")).isEqualTo(new StorageLocation.Local(Path.of("~lake")));
    }

    @Test
    void testFileUriWithHost()
    {
        assertThatThrownBy(() -> StorageLocation.parse("file://data/lake")).hasMessageContaining("needs three slashes: file://data/lake");
    }
}
