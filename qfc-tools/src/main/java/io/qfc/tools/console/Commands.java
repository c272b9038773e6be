package io.qfc.tools.console;

import io.qfc.format.bytes.FormatException;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParseResult;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.Optional;

/// The conventions all commands share: exit code 1 for a failure, 2 for wrong usage, and a stack trace only for a bug.
public final class Commands
{
    private Commands() {}

    public static CommandLine create(Object command)
    {
        return new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpAutoWidth(true)
                .setExecutionExceptionHandler(Commands::report);
    }

    private static int report(Exception failure, CommandLine commandLine, ParseResult arguments)
            throws Exception
    {
        commandLine.getErr().println("qfc: " + Escapes.lines(describe(failure).orElseThrow(() -> failure)));
        return ExitCode.SOFTWARE;
    }

    /// What to tell the user; empty for a bug.
    public static Optional<String> describe(Exception failure)
    {
        return switch (failure) {
            case UncheckedIOException e when e.getCause() instanceof IOException cause -> describe(cause);
            // The message of these three is the bare path
            case AccessDeniedException e -> Optional.of(e.getFile() + ": permission denied");
            case NoSuchFileException e -> Optional.of(e.getFile() + ": no such file or directory");
            case FileAlreadyExistsException e -> Optional.of(e.getFile() + ": a file of that name is in the way");
            case CommandException _, FormatException _, IOException _, SQLException _ -> Optional.ofNullable(failure.getMessage());
            default -> Optional.empty();
        };
    }
}
