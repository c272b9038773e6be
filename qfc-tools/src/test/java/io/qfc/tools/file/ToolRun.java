package io.qfc.tools.file;
import io.qfc.tools.console.Commands;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.function.Function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/// A finished run of a file command in this process.
record ToolRun(int exitCode, String output, String errors)
{
    static ToolRun of(Function<OutputStream, FileCommand> command, Object... arguments)
    {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        StringWriter errors = new StringWriter();
        int exitCode = Commands.create(command.apply(output))
                .setErr(new PrintWriter(errors, true))
                .execute(Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        return new ToolRun(exitCode, output.toString(UTF_8), errors.toString());
    }

    /// The output of a run that succeeded.
    String success()
    {
        assertThat(errors).isEmpty();
        assertThat(exitCode).isZero();
        return output;
    }
}
