package io.qfc.benchmark;

import org.openjdk.jmh.Main;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Unmatched;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

@Command(name = "kernels", description = "Run the JMH benchmarks. Arguments go to JMH: a pattern of names, -l to list them, -h for the rest.")
final class KernelsCommand
        implements Callable<Integer>
{
    @Unmatched
    List<String> jmhArguments = new ArrayList<>();

    @Override
    public Integer call()
            throws IOException
    {
        List<String> arguments = new ArrayList<>(jmhArguments);
        arguments.add("-jvmArgsPrepend=--add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow");
        Main.main(arguments.toArray(String[]::new));
        return ExitCode.OK;
    }
}
