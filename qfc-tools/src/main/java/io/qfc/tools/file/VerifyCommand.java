package io.qfc.tools.file;

import io.qfc.format.bytes.FormatException;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.file.FileVerifier;
import io.qfc.format.file.QfcFile;
import io.qfc.format.segment.ByteSource;
import io.qfc.tools.console.CommandException;
import io.qfc.tools.console.Commands;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

@Command(
        name = "verify",
        description = {
                "Check that .qfc files, or whole warehouses, are sound.",
                "Reads every value, checks the magics and checksums, and recomputes the statistics of each zone and file. Prints a line for each file or table, and exits with 1 if any has a fault.",
        })
public final class VerifyCommand
        extends FileCommand
{
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files of either version, or the folders of warehouses.")
    List<Path> paths = new ArrayList<>();

    public VerifyCommand()
    {
        this(standardOutput());
    }

    VerifyCommand(OutputStream output)
    {
        super(output);
    }

    @Override
    boolean run(Writer out)
            throws IOException
    {
        boolean sound = true;
        for (Path path : paths) {
            sound &= Files.isDirectory(path) ? WarehouseVerifier.verify(path, out) : verifyFile(path, out);
        }
        return sound;
    }

    private static boolean verifyFile(Path path, Writer out)
            throws IOException
    {
        try (ByteSource source = open(path)) {
            QfcFile file = FileVerifier.verify(source);
            printLine(out, "OK %s: %s rows%s".formatted(path, file.rowCount(), file.version() == FormatVersion.V1 ? " (version 1 has no checksums)" : ""));
            return true;
        }
        catch (IOException | FormatException | CommandException e) {
            printLine(out, "FAILED " + Commands.describe(e).orElse(path.toString()));
            return false;
        }
    }

    /// Every file is judged, so a reader that stops early must not turn a failure into success.
    @Override
    boolean mayStopEarly()
    {
        return false;
    }
}
