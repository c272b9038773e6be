package io.qfc.benchmark.harness;

import io.qfc.tools.server.Jdk;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/// A Java Flight Recorder recording of the coordinator.
record Profiler(long pid, Path directory, String name)
{
    /// Without these, samples in inlined code are charged to the wrong line
    static final List<String> JVM_OPTIONS = List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:+DebugNonSafepoints", "-XX:FlightRecorderOptions:stackdepth=128");

    void start()
            throws IOException, InterruptedException
    {
        Subprocess.run(directory, Jdk.tool("jcmd"), Long.toString(pid), "JFR.start", "name=bench", "settings=profile");
    }

    /// Saves the recording and shows its hottest methods.
    ///
    /// @param recording counts those of one suite, from 1
    void stop(int recording)
            throws IOException, InterruptedException
    {
        Path file = directory.resolve(recording == 1 ? name + ".jfr" : "%s-%s.jfr".formatted(name, recording));
        Subprocess.run(directory, Jdk.tool("jcmd"), Long.toString(pid), "JFR.stop", "name=bench", "filename=\"%s\"".formatted(file));
        System.err.println(Subprocess.run(directory, Jdk.tool("jfr"), "view", "--width", "160", "hot-methods", file.toString()));
        System.err.println("The recording is " + file);
    }
}
