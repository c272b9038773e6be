package io.qfc.plugin.error;

import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.LimitExceededException;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.TrinoException;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static io.qfc.plugin.error.QfcErrorCode.QFC_LIMIT_EXCEEDED;
import static io.qfc.plugin.error.QfcErrorCode.QFC_MISSING_FILE;
import static io.qfc.plugin.error.QfcErrorCode.QFC_STORAGE_ERROR;
import static io.qfc.plugin.error.QfcErrorCode.QFC_UNSUPPORTED_FORMAT;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

/// Turns the exceptions of the format, the metastore and storage into Trino's.
public final class Failures
{
    private Failures() {}

    /// @param activity completes "Cannot ...", as in `read table web.events`
    public static <T> T call(String activity, Work<T> work)
    {
        try {
            return work.call();
        }
        catch (IOException | RuntimeException e) {
            throw translate(activity, e);
        }
    }

    public static void run(String activity, Action action)
    {
        call(activity, () -> {
            action.run();
            return true;
        });
    }

    /// The error to throw for `failure`. One that is already Trino's, or that can only be a bug, comes back unchanged.
    ///
    /// @param activity completes "Cannot ...", as in `read table web.events`
    public static RuntimeException translate(String activity, Exception failure)
    {
        return switch (failure) {
            case CorruptDataException _ -> error(QFC_CORRUPT_FILE, activity, failure);
            case UnsupportedFormatException _ -> error(QFC_UNSUPPORTED_FORMAT, activity, failure);
            case LimitExceededException _ -> error(QFC_LIMIT_EXCEEDED, activity, failure);
            case FileNotFoundException _, NoSuchFileException _ -> error(QFC_MISSING_FILE, activity, failure);
            case EOFException _ -> error(QFC_CORRUPT_FILE, activity, failure);
            case UncheckedIOException unchecked -> translate(activity, requireNonNull(unchecked.getCause()));
            case RuntimeException other -> other;
            default -> error(QFC_STORAGE_ERROR, activity, failure);
        };
    }

    private static TrinoException error(ErrorCodeSupplier code, String activity, Exception failure)
    {
        return new TrinoException(code, "Cannot %s: %s".formatted(activity, describe(failure)), failure);
    }

    /// The JDK's file exceptions often give only the path, and leave the cause to their class.
    private static String describe(Exception failure)
    {
        String message = requireNonNullElse(failure.getMessage(), failure.toString());
        return switch (failure) {
            case FileSystemException explained when explained.getReason() != null -> message;
            case NoSuchFileException _, FileNotFoundException _ -> message + ": no such file";
            case AccessDeniedException _ -> message + ": permission denied";
            case FileSystemException _ -> message + ": " + failure.getClass().getSimpleName();
            case IOException _ when failure.getCause() instanceof Exception cause && cause.getMessage() != null && !message.contains(cause.getMessage()) -> message + ": " + describe(cause);
            default -> message;
        };
    }

    @FunctionalInterface
    public interface Work<T>
    {
        T call()
                throws IOException;
    }

    @FunctionalInterface
    public interface Action
    {
        void run()
                throws IOException;
    }
}
