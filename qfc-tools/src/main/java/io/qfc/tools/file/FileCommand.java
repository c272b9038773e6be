package io.qfc.tools.file;

import io.qfc.format.segment.ByteSource;
import io.qfc.tools.console.CommandException;
import io.qfc.tools.console.Escapes;
import picocli.CommandLine.ExitCode;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/// What the file commands share: their input is local files, and their output UTF-8 whatever the locale.
abstract class FileCommand
        implements Callable<Integer>
{
    private final OutputStream output;

    FileCommand(OutputStream output)
    {
        this.output = requireNonNull(output, "output is null");
    }

    /// Unlike `System.out`, this stream reports its failures.
    static OutputStream standardOutput()
    {
        return new FileOutputStream(FileDescriptor.out);
    }

    /// @return whether all was well
    abstract boolean run(Writer out)
            throws IOException;

    /// Whether it is a success to stop because nobody reads the rest of the output.
    boolean mayStopEarly()
    {
        return true;
    }

    @Override
    public final Integer call()
            throws IOException
    {
        Writer out = new BufferedWriter(new OutputStreamWriter(output, UTF_8));
        try {
            try {
                return run(out) ? ExitCode.OK : ExitCode.SOFTWARE;
            }
            finally {
                out.flush();
            }
        }
        catch (IOException e) {
            // The reader, such as head, has all it wants
            if (mayStopEarly() && "Broken pipe".equals(e.getMessage())) {
                return ExitCode.OK;
            }
            throw e;
        }
    }

    static void printLine(Writer out, String line)
            throws IOException
    {
        out.write(Escapes.line(line) + "\n");
        out.flush();
    }

    static ByteSource open(Path path)
            throws IOException
    {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new CommandException(path + (Files.isDirectory(path) ? ": is a directory" : ": is not a regular file"));
        }
        return ByteSource.open(path);
    }
}
