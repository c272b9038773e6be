package io.qfc.tools.console;

/// A failure that the user can mend. Its message is shown alone, with no stack trace.
public final class CommandException
        extends RuntimeException
{
    public CommandException(String message)
    {
        super(message);
    }

    public CommandException(String message, Throwable cause)
    {
        super(message, cause);
    }
}
