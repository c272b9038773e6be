package io.qfc.metastore.error;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.FormatMethod;
import org.jspecify.annotations.Nullable;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/// A failed operation, with a message fit for the user. After any kind but [UnknownOutcome], a commit has changed nothing.
public abstract sealed class MetastoreException
        extends RuntimeException
{
    private MetastoreException(String message, @Nullable Throwable cause)
    {
        super(message, cause);
    }

    /// What kind of thing a name stands for.
    public enum Subject
    {
        SCHEMA,
        /// A table, a view or a materialized view.
        RELATION,
        SNAPSHOT,
    }

    public static final class NotFound
            extends MetastoreException
    {
        private final Subject subject;

        public NotFound(Subject subject, String message)
        {
            super(message, null);
            this.subject = subject;
        }

        public Subject subject()
        {
            return subject;
        }
    }

    public static final class AlreadyExists
            extends MetastoreException
    {
        private final Subject subject;

        public AlreadyExists(Subject subject, String message)
        {
            super(message, null);
            this.subject = subject;
        }

        public Subject subject()
        {
            return subject;
        }
    }

    public static final class SchemaNotEmpty
            extends MetastoreException
    {
        public SchemaNotEmpty(String schema)
        {
            super("Cannot drop non-empty schema '%s'".formatted(schema), null);
        }
    }

    /// The request breaks a rule or a limit, and would again.
    public static final class Invalid
            extends MetastoreException
    {
        @FormatMethod
        public Invalid(String format, Object... arguments)
        {
            super(format.formatted(arguments), null);
        }
    }

    /// A concurrent operation changed what this one relied on.
    public static final class Conflict
            extends MetastoreException
    {
        @FormatMethod
        public Conflict(String format, Object... arguments)
        {
            super(format.formatted(arguments), null);
        }
    }

    /// A file that a snapshot needs cannot be had.
    public abstract static sealed class Unreadable
            extends MetastoreException
    {
        private Unreadable(String message, @Nullable Throwable cause)
        {
            super(message, cause);
        }
    }

    /// A file is missing, short or damaged.
    public static final class Corrupt
            extends Unreadable
    {
        public Corrupt(String file, String problem, @Nullable Throwable cause)
        {
            super("Corrupt file %s: %s".formatted(file, problem), cause);
        }
    }

    /// A file has gone because its table was dropped, or its snapshot expired, under a reader. Nothing is damaged.
    public static final class Removed
            extends Unreadable
    {
        private final Subject subject;

        public Removed(Subject subject, String message, Throwable cause)
        {
            super(message, cause);
            this.subject = subject;
        }

        public Subject subject()
        {
            return subject;
        }
    }

    /// A file is intact, but needs something that this version does not know.
    public static final class NewerVersion
            extends MetastoreException
    {
        public NewerVersion(String file, String problem, @Nullable Throwable cause)
        {
            super("Cannot use %s: %s".formatted(file, problem), cause);
        }
    }

    public static final class StorageFailure
            extends MetastoreException
    {
        /// @param action a verb, such as `read`
        public StorageFailure(String action, String file, Exception cause)
        {
            super("Cannot %s %s: %s".formatted(action, file, describe(cause)), cause);
        }

        /// The clients of object stores leave the reason to a nested exception.
        private static String describe(Exception failure)
        {
            String description = "";
            for (Throwable cause : Throwables.getCausalChain(failure)) {
                String reason = reasonOf(cause);
                if (description.isEmpty() || reason.contains(description)) {
                    description = reason;
                }
                else if (!description.contains(reason)) {
                    description += ": " + reason;
                }
            }
            return description;
        }

        /// The JDK reports several causes by the exception's class alone.
        private static String reasonOf(Throwable failure)
        {
            return switch (failure) {
                case AccessDeniedException denied -> "permission denied for " + denied.getFile();
                case NoSuchFileException missing -> missing.getFile() + " does not exist";
                case FileAlreadyExistsException existing -> existing.getFile() + " is in the way";
                default -> Objects.requireNonNullElse(failure.getMessage(), failure.getClass().getSimpleName());
            };
        }
    }

    /// The commit may have taken effect, or may yet. Its files must stay; repeating it under the same operation id is safe.
    public static final class UnknownOutcome
            extends MetastoreException
    {
        public UnknownOutcome(String file, MetastoreException cause)
        {
            super("It is unknown whether commit %s took effect; check before repeating it. %s".formatted(file, cause.getMessage()), cause);
        }
    }
}
