package io.qfc.plugin.write;

import com.google.common.collect.Lists;
import com.google.inject.Inject;
import io.airlift.slice.Slice;
import io.qfc.format.bytes.ByteReader;
import io.qfc.format.bytes.ByteWriter;
import io.qfc.metastore.manifest.FileBatch;
import io.qfc.metastore.manifest.TableDirectory;
import io.qfc.metastore.manifest.TableId;
import io.qfc.metastore.manifest.WriteResultFile;
import io.qfc.plugin.error.Failures;
import io.qfc.plugin.plan.QfcWriteHandle;
import io.qfc.plugin.storage.TableDirectories;
import io.qfc.plugin.transaction.QfcTransaction;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

import static io.airlift.slice.Slices.utf8Slice;
import static java.util.Objects.requireNonNull;

/// Carries the results of sinks to the coordinator, in fragments whose size does not depend on the table's.
///
/// The engine puts all of a sink's fragments in one page, which it cuts only down to 2 MB and never within a fragment,
/// and a page must fit in one response of the exchange. So a small result is itself the fragment and costs no request,
/// while a large one is stored in temporary files of the table, with a fragment that names each.
///
/// ```text
/// fragment = u8 0 | entry*;  u8 1 | blob fileName | u32 checksum
/// ```
public final class FragmentTransport
{
    private static final int INLINE = 0;
    private static final int STORED = 1;

    /// A result is stored in files of about this size, which bounds the buffers of both the sink and the coordinator.
    private static final int FILE_BYTES = 16 << 20;

    private final TableDirectories directories;
    private final long maxInlineBytes;

    @Inject
    public FragmentTransport(TableDirectories directories, WriteConfig config)
    {
        this.directories = requireNonNull(directories, "directories is null");
        this.maxInlineBytes = config.getMaxFragmentSize().toBytes();
    }

    /// If this fails, it leaves no file behind.
    List<Slice> send(TableId tableId, SinkResult result)
    {
        Sender sender = new Sender(directories.get(tableId));
        try {
            result.encode(sender::add);
            return sender.finish();
        }
        catch (RuntimeException e) {
            sender.abort();
            throw e;
        }
    }

    /// The files that the page sinks of a write have made.
    public FileBatch receiveFiles(QfcTransaction transaction, QfcWriteHandle write, Collection<Slice> fragments)
    {
        return receive(transaction, write, fragments).added();
    }

    SinkResult receive(QfcTransaction transaction, QfcWriteHandle write, Collection<Slice> fragments)
    {
        return transaction.resultOf(write, SinkResult.class, () -> Failures.call("write to table " + write.name(), () -> receive(write.tableId(), fragments)));
    }

    /// Unites what the sinks of a statement sent, and deletes the files that it came in.
    SinkResult receive(TableId tableId, Collection<Slice> fragments)
    {
        TableDirectory directory = directories.get(tableId);
        SinkResult.Decoder result = new SinkResult.Decoder();
        List<WriteResultFile> files = new ArrayList<>();
        for (Slice fragment : fragments) {
            ByteReader in = new ByteReader(fragment);
            if (in.readUnsignedByte() == INLINE) {
                result.add(in.readRest());
            }
            else {
                files.add(new WriteResultFile(in.readBlob().toStringUtf8(), in.readInt()));
            }
        }
        try {
            files.forEach(file -> result.add(file.read(directory)));
        }
        finally {
            directory.discard(Lists.transform(files, WriteResultFile::name));
        }
        return result.build();
    }

    private final class Sender
    {
        private final TableDirectory directory;
        private final List<WriteResultFile> files = new ArrayList<>();
        private ByteWriter entries = new ByteWriter();

        Sender(TableDirectory directory)
        {
            this.directory = directory;
        }

        void add(Slice entry)
        {
            if (entries.size() >= FILE_BYTES) {
                store();
            }
            entries.writeSlice(entry);
        }

        List<Slice> finish()
        {
            if (entries.size() == 0) {
                return List.of();
            }
            if (files.isEmpty() && entries.size() < maxInlineBytes) {
                ByteWriter fragment = new ByteWriter(1 + entries.size());
                fragment.writeByte(INLINE);
                fragment.writeSlice(entries.toSlice());
                return List.of(fragment.toSlice());
            }
            store();
            return files.stream().map(FragmentTransport::toFragment).toList();
        }

        void abort()
        {
            directory.discard(Lists.transform(files, WriteResultFile::name));
        }

        private void store()
        {
            files.add(WriteResultFile.write(directory, entries.toSlice()));
            entries = new ByteWriter();
        }
    }

    private static Slice toFragment(WriteResultFile file)
    {
        ByteWriter fragment = new ByteWriter();
        fragment.writeByte(STORED);
        fragment.writeBlob(utf8Slice(file.name()));
        fragment.writeInt(file.checksum());
        return fragment.toSlice();
    }
}
