package io.qfc.plugin.storage;

import com.google.common.reflect.Reflection;
import io.qfc.metastore.store.Parallel;
import io.qfc.metastore.store.Store;
import io.qfc.metastore.testing.Numbers;
import io.qfc.plugin.config.ScanConfig;
import io.qfc.plugin.error.Failures;
import io.trino.filesystem.FileIterator;
import io.trino.filesystem.Location;
import io.trino.filesystem.TrinoFileSystem;
import io.trino.filesystem.TrinoInput;
import io.trino.filesystem.TrinoInputFile;
import io.trino.filesystem.TrinoOutputFile;
import io.trino.filesystem.memory.MemoryFileSystem;
import io.trino.spi.security.ConnectorIdentity;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.qfc.plugin.error.QfcErrorCode.QFC_STORAGE_ERROR;
import static io.trino.testing.assertions.TrinoExceptionAssert.assertTrinoExceptionThrownBy;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/// A file system in memory stands in for those of GCS and Azure, with the ways in which they differ from S3's.
final class TestCloudClients
{
    private static final List<Class<?>> WATCHED_TYPES = List.of(TrinoInputFile.class, TrinoOutputFile.class, TrinoInput.class, FileIterator.class);

    private final List<String> calls = new CopyOnWriteArrayList<>();
    /// The next call of a method of this name takes effect, and then throws an unchecked exception.
    private final AtomicReference<String> failing = new AtomicReference<>("");
    private final TrinoFileSystem fileSystem = (TrinoFileSystem) watch(TrinoFileSystem.class, new MemoryFileSystem());
    private final Store store = new ObjectStore(fileSystem, Location.of("memory:///lake"));

    @Test
    void testCommitThatLandedIsReadBack()
    {
        Numbers numbers = new Numbers(store, InstantSource.system()).create(1);
        calls.clear();
        failing.set("createExclusive");
        numbers.insert(2);
        assertThat(failing).hasValue("");
        assertThat(calls).containsOnlyOnce("createExclusive");
        assertThat(new Numbers(store, InstantSource.system()).rows()).containsExactly(1L, 2L);
    }

    @Test
    void testUncheckedFailuresAreStorageErrors()
            throws IOException
    {
        Numbers numbers = new Numbers(store, InstantSource.system()).create(1);
        assertStorageError("exists", () -> numbers.insert(2));
        assertStorageError("create", () -> store.create("data"));
        assertStorageError("deleteFile", () -> store.delete("data"));
        assertStorageError("hasNext", () -> numbers.table().removeOrphanFiles(Numbers.NO_RETENTION));
        numbers.optimizing().commit();
        assertStorageError("createOrOverwrite", () -> numbers.table().expireSnapshots(Numbers.NO_RETENTION, 1));
        assertStorageError("deleteFiles", () -> numbers.table().removeOrphanFiles(Numbers.NO_RETENTION));
        assertThat(numbers.rows()).containsExactly(1L);

        store.overwrite("file", utf8Slice("abc"));
        ByteSources sources = new ByteSources(_ -> fileSystem, new ScanConfig(), UnaryOperator.identity());
        for (String method : List.of("newInput", "readFully")) {
            try (MeteredSource source = sources.open(ConnectorIdentity.ofUser("test"), store.location("file"), 3)) {
                assertStorageError(method, () -> source.read(0, 3));
            }
        }
    }

    @Test
    void testUncheckedFailureOfUpload()
            throws IOException
    {
        OutputStream broken = new OutputStream()
        {
            @Override
            public void write(int value)
            {
                throw new IllegalStateException("cannot write");
            }

            @Override
            public void close()
            {
                throw new IllegalStateException("cannot close");
            }
        };
        TrinoOutputFile file = Reflection.newProxy(TrinoOutputFile.class, (_, _, _) -> broken);
        OutputStream upload = new ObjectStore(Reflection.newProxy(TrinoFileSystem.class, (_, _, _) -> file), Location.of("gs://lake/qfc")).create("data");
        assertThatThrownBy(() -> upload.write(1)).isInstanceOf(IOException.class).hasMessage("cannot write");
        assertThatThrownBy(() -> upload.write(new byte[2])).isInstanceOf(IOException.class).hasMessage("cannot write");
        assertThatThrownBy(upload::close).isInstanceOf(IOException.class).hasMessage("cannot close");
    }

    @Test
    void testFileReplacedDuringReadIsReadAgain()
            throws IOException
    {
        store.overwrite("entry", utf8Slice("new"));
        failing.set("newStream");
        assertThat(store.read("entry")).contains(utf8Slice("new"));
        assertThat(calls).filteredOn("newStream"::equals).hasSize(2);
    }

    @Test
    void testDeletesAreBatched()
            throws IOException
    {
        List<String> paths = IntStream.range(0, 50).mapToObj(number -> "data/" + number).toList();
        for (String path : paths) {
            store.overwrite(path, utf8Slice(path));
        }
        calls.clear();
        store.deleteAll(paths);
        assertThat(calls).containsExactly("deleteFiles");
        assertThat(store.list("data")).isEmpty();
    }

    @Test
    void testDeletesOverlapOnAzure()
            throws IOException
    {
        CountDownLatch underWay = new CountDownLatch(Parallel.MAX_REQUESTS);
        TrinoFileSystem azure = Reflection.newProxy(TrinoFileSystem.class, (_, method, _) -> {
            calls.add(method.getName());
            underWay.countDown();
            assertThat(underWay.await(60, SECONDS)).as("the requests overlap").isTrue();
            return null;
        });
        new ObjectStore(azure, Location.of("abfss://lake@account.invalid/qfc")).deleteAll(IntStream.range(0, 50).mapToObj(Integer::toString).toList());
        assertThat(calls).hasSize(50).containsOnly("deleteFile");
    }

    private void assertStorageError(String method, Failures.Action action)
    {
        failing.set(method);
        assertTrinoExceptionThrownBy(() -> Failures.run("go on", action)).hasErrorCode(QFC_STORAGE_ERROR).hasMessageContaining("the client failed in " + method);
    }

    private Object watch(Class<?> type, Object target)
    {
        return Reflection.newProxy(type, (_, method, arguments) -> {
            String name = method.getName();
            calls.add(name);
            Object result;
            try {
                result = method.invoke(target, arguments);
            }
            catch (InvocationTargetException e) {
                throw e.getCause();
            }
            if (failing.getAndUpdate(next -> next.equals(name) ? "" : next).equals(name)) {
                throw new IllegalStateException("the client failed in " + name);
            }
            return WATCHED_TYPES.contains(method.getReturnType()) ? watch(method.getReturnType(), result) : result;
        });
    }
}
