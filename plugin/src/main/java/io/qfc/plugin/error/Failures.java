package io.qfc.plugin.error;

import com.google.common.reflect.Reflection;
import io.qfc.format.bytes.CorruptDataException;
import io.qfc.format.bytes.FormatException;
import io.qfc.format.bytes.LimitExceededException;
import io.qfc.format.bytes.UnsupportedFormatException;
import io.qfc.metastore.error.MetastoreException;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.TrinoException;
import org.jspecify.annotations.Nullable;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

import static io.qfc.plugin.error.QfcErrorCode.QFC_COMMIT_OUTCOME_UNKNOWN;
import static io.qfc.plugin.error.QfcErrorCode.QFC_CORRUPT_FILE;
import static io.qfc.plugin.error.QfcErrorCode.QFC_LIMIT_EXCEEDED;
import static io.qfc.plugin.error.QfcErrorCode.QFC_MISSING_FILE;
import static io.qfc.plugin.error.QfcErrorCode.QFC_SNAPSHOT_NOT_FOUND;
import static io.qfc.plugin.error.QfcErrorCode.QFC_STORAGE_ERROR;
import static io.qfc.plugin.error.QfcErrorCode.QFC_UNSUPPORTED_FORMAT;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.SCHEMA_ALREADY_EXISTS;
import static io.trino.spi.StandardErrorCode.SCHEMA_NOT_EMPTY;
import static io.trino.spi.StandardErrorCode.SCHEMA_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.TABLE_ALREADY_EXISTS;
import static io.trino.spi.StandardErrorCode.TABLE_NOT_FOUND;
import static io.trino.spi.StandardErrorCode.TRANSACTION_CONFLICT;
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
        return withPrefix("Cannot " + activity + ": ", failure);
    }

    /// An object whose every method throws Trino's errors in place of those of the layers below.
    ///
    /// @param delegates chooses the object that a call goes to, by the call's arguments
    public static <T> T translating(Class<T> type, Function<List<@Nullable Object>, T> delegates)
    {
        return Reflection.newProxy(type, (_, method, arguments) -> {
            try {
                return method.invoke(delegates.apply(arguments == null ? List.of() : Arrays.asList(arguments)), arguments);
            }
            catch (InvocationTargetException e) {
                throw e.getCause() instanceof RuntimeException failure ? withPrefix("", failure) : requireNonNull(e.getCause());
            }
        });
    }

    private static RuntimeException withPrefix(String prefix, Exception failure)
    {
        if (failure instanceof UncheckedIOException unchecked) {
            return withPrefix(prefix, requireNonNull(unchecked.getCause()));
        }
        if (failure instanceof RuntimeException other && !(failure instanceof FormatException || failure instanceof MetastoreException)) {
            return other;
        }
        return new TrinoException(codeOf(failure), prefix + describe(failure), failure);
    }

    private static ErrorCodeSupplier codeOf(Exception failure)
    {
        return switch (failure) {
            case MetastoreException metastore -> metastoreCode(metastore);
            case CorruptDataException _, EOFException _ -> QFC_CORRUPT_FILE;
            case UnsupportedFormatException _ -> QFC_UNSUPPORTED_FORMAT;
            case LimitExceededException _ -> QFC_LIMIT_EXCEEDED;
            case FileNotFoundException _, NoSuchFileException _ -> QFC_MISSING_FILE;
            default -> QFC_STORAGE_ERROR;
        };
    }

    private static ErrorCodeSupplier metastoreCode(MetastoreException failure)
    {
        return switch (failure) {
            case MetastoreException.NotFound missing -> notFoundCode(missing.subject());
            case MetastoreException.Removed removed -> notFoundCode(removed.subject());
            case MetastoreException.AlreadyExists taken -> taken.subject() == MetastoreException.Subject.SCHEMA ? SCHEMA_ALREADY_EXISTS : TABLE_ALREADY_EXISTS;
            case MetastoreException.SchemaNotEmpty _ -> SCHEMA_NOT_EMPTY;
            case MetastoreException.Invalid _ -> NOT_SUPPORTED;
            case MetastoreException.Conflict _ -> TRANSACTION_CONFLICT;
            case MetastoreException.Corrupt _ -> QFC_CORRUPT_FILE;
            case MetastoreException.NewerVersion _ -> QFC_UNSUPPORTED_FORMAT;
            case MetastoreException.StorageFailure _ -> QFC_STORAGE_ERROR;
            case MetastoreException.UnknownOutcome _ -> QFC_COMMIT_OUTCOME_UNKNOWN;
        };
    }

    private static ErrorCodeSupplier notFoundCode(MetastoreException.Subject subject)
    {
        return switch (subject) {
            case SCHEMA -> SCHEMA_NOT_FOUND;
            case RELATION -> TABLE_NOT_FOUND;
            case SNAPSHOT -> QFC_SNAPSHOT_NOT_FOUND;
        };
    }

    /// The JDK's file exceptions often give only the path, and leave the cause to their class.
    private static String describe(Exception failure)
    {
        String message = requireNonNullElse(failure.getMessage(), failure.toString());
        return switch (failure) {
            case MetastoreException.Conflict _ -> message + ". Retry the statement";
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
