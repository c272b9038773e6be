package io.qfc.tools;

import com.google.common.io.MoreFiles;
import io.qfc.tools.server.Checkout;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/// The script `bin/qfc`, in a checkout whose JDK and Maven only say that they were called.
final class TestLauncher
{
    private static final String BUILDING = "Building qfc";

    private Path directory;
    private Path checkout;

    @BeforeEach
    void createCheckout(@TempDir Path temporary)
            throws IOException
    {
        directory = temporary.toRealPath();
        checkout = directory.resolve("a checkout");
        write(checkout.resolve("bin/qfc"), Files.readString(Checkout.current().root().resolve("bin/qfc")));
        write(checkout.resolve("mvnw"), "#!/bin/sh\necho maven ran\n");
        for (String file : List.of("pom.xml", ".mvn/jvm.config", "qfc-tools/pom.xml", "qfc-tools/src/main/Qfc.java", "qfc-tools/target/qfc.jar")) {
            write(checkout.resolve(file), "");
        }
        // What the PATH offers is too old, as the stub of macOS may be
        createJdk("old", "21.0.2");
    }

    @Test
    void testFindsJdkWhereInstallersPutIt()
            throws Exception
    {
        for (String home : List.of(
                "home/Library/Java/JavaVirtualMachines/temurin-25.jdk/Contents/Home",
                "home/.sdkman/candidates/java/25-tem",
                "home/.asdf/installs/java/temurin-25",
                "home/.local/share/mise/installs/java/25",
                "brew/opt/openjdk/libexec/openjdk.jdk/Contents/Home",
                "brew/opt/openjdk@25/libexec")) {
            Path jdk = createJdk(home, "25.0.1");
            assertThat(run("cat").output()).contains("java of " + jdk);
            MoreFiles.deleteRecursively(jdk, ALLOW_INSECURE);
        }
    }

    @Test
    void testNothingIsRebuiltUnderServer()
            throws Exception
    {
        createJdk("home/.jdks/25", "25");
        assertThat(run("cat").output()).contains(BUILDING);
        assertThat(run("cat").output()).doesNotContain(BUILDING);
        Files.setLastModifiedTime(checkout.resolve("qfc-tools/target/build.stamp"), FileTime.fromMillis(0));

        Process server = startServerOf(checkout);
        try {
            for (String command : List.of("demo", "server", "sql", "cat", "inspect", "verify", "--help")) {
                QfcProcess run = run(command);
                assertThat(run.output()).contains("using the last build", "java of ").doesNotContain(BUILDING);
                assertThat(run.exitCode()).isZero();
            }
            for (String command : List.of("bench", "test")) {
                String refusal = "qfc: %s has to rebuild qfc, but a server is running from %s: stop it first\n".formatted(command, checkout);
                assertThat(run(command)).isEqualTo(new QfcProcess(1, refusal));
            }
        }
        finally {
            server.destroy();
            server.waitFor();
        }

        Process serverOfOtherCheckout = startServerOf(checkout.resolve("other"));
        try {
            assertThat(run("cat").output()).contains(BUILDING);
            assertThat(run("test").output()).contains("maven ran");
        }
        finally {
            serverOfOtherCheckout.destroy();
        }
    }

    /// A process with the first arguments of a server, which waits for its input.
    private static Process startServerOf(Path root)
            throws IOException
    {
        return new ProcessBuilder("sh", "-c", "read line", "java", "-Dqfc.server-of=" + root, "@etc/jvm.config").start();
    }

    private QfcProcess run(String command)
            throws IOException, InterruptedException
    {
        ProcessBuilder builder = new ProcessBuilder(checkout.resolve("bin/qfc").toString(), command).redirectErrorStream(true);
        builder.environment().remove("JAVA_HOME");
        builder.environment().put("HOME", directory.resolve("home").toString());
        builder.environment().put("HOMEBREW_PREFIX", directory.resolve("brew").toString());
        builder.environment().put("PATH", directory.resolve("old/bin") + ":/usr/bin:/bin");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new QfcProcess(process.waitFor(), output);
    }

    private Path createJdk(String path, String version)
            throws IOException
    {
        Path home = directory.resolve(path);
        write(home.resolve("release"), "JAVA_VERSION=\"%s\"\n".formatted(version));
        write(home.resolve("bin/javac"), "#!/bin/sh\n");
        write(home.resolve("bin/java"), "#!/bin/sh\necho \"java of $JAVA_HOME\"\n");
        return home;
    }

    private static void write(Path file, String content)
            throws IOException
    {
        MoreFiles.createParentDirectories(file);
        Files.writeString(file, content);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }
}
