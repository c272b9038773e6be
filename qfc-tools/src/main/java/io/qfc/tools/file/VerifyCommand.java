package io.qfc.tools.file;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.container.FormatVersion;
import io.qfc.format.file.FileVerifier;
import io.qfc.format.file.QfcFile;
import io.qfc.format.segment.ByteSource;
import io.qfc.tools.console.CommandException;
import io.qfc.tools.console.Commands;
import io.qfc.tools.console.Escapes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

@Command(
        name = "verify",
        description = {
                "Check that .qfc files are sound.",
                "Reads every value, checks the magics and checksums, and recomputes the statistics of each zone and file. Prints a line for each file, and exits with 1 if any has a fault.",
        })
public final class VerifyCommand
        extends FileCommand
{
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Files of either version.")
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
            String verdict;
            try (ByteSource source = open(path)) {
                QfcFile file = FileVerifier.verify(source);
                verdict = "OK %s: %s rows%s".formatted(path, file.rowCount(), file.version() == FormatVersion.V1 ? " (version 1 has no checksums)" : "");
            }
            catch (IOException | FormatException | CommandException e) {
                verdict = "FAILED " + Commands.describe(e).orElse(path.toString());
                sound = false;
            }
            out.write(Escapes.line(verdict) + "\n");
            out.flush();
        }
        return sound;
    }

    /// Every file is judged, so a reader that stops early must not turn a failure into success.
    @Override
    boolean mayStopEarly()
    {
        return false;
    }
}
