package io.qfc.benchmark.report;

import com.google.common.io.MoreFiles;
import io.qfc.benchmark.harness.Subprocess;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestRevision
{
    @TempDir
    Path checkout;
    private String commit;

    @BeforeEach
    void createCheckout()
            throws Exception
    {
        for (String file : List.of("pom.xml", "etc/jvm.config", "plugin/pom.xml", "plugin/src/main/A.java", "plugin/src/test/TestA.java", "docs/page.md")) {
            write(file, "first");
        }
        Subprocess.run(checkout, "git", "init");
        commit = commitAll();
    }

    @Test
    void testDocumentsAndTestsAreNotSources()
            throws Exception
    {
        Revision clean = Revision.of(checkout);
        assertThat(clean.id()).isEqualTo(commit);
        write("docs/page.md", "second");
        write("plugin/src/test/TestB.java", "second");
        assertThat(Revision.of(checkout)).isEqualTo(clean);

        String next = commitAll();
        assertThat(Revision.of(checkout)).isEqualTo(new Revision(next, clean.sourceDigest()));
    }

    @Test
    void testEachEditOfTheSourcesIsAnotherRevision()
            throws Exception
    {
        List<String> ids = new ArrayList<>();
        for (String file : List.of("plugin/src/main/Untracked.java", "plugin/src/main/A.java", "plugin/src/main/A.java", "etc/jvm.config", "plugin/pom.xml")) {
            write(file, "edit " + ids.size());
            ids.add(Revision.of(checkout).id());
        }
        Files.delete(checkout.resolve("plugin/src/main/A.java"));
        ids.add(Revision.of(checkout).id());
        assertThat(ids).doesNotHaveDuplicates().allMatch(id -> id.startsWith(commit + "-modified-"));
    }

    @Test
    void testArchiveInsideAnotherRepositoryHasNoCommit()
            throws Exception
    {
        write("unpacked/pom.xml", "first");
        commitAll();
        assertThat(Revision.of(checkout.resolve("unpacked")).describe()).startsWith("sources of no known commit");
    }

    private void write(String name, String content)
            throws IOException
    {
        MoreFiles.createParentDirectories(checkout.resolve(name));
        Files.writeString(checkout.resolve(name), content);
    }

    private String commitAll()
            throws IOException, InterruptedException
    {
        Subprocess.run(checkout, "git", "add", "--all");
        Subprocess.run(checkout, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--no-gpg-sign", "--message=test");
        return Subprocess.run(checkout, "git", "rev-parse", "HEAD");
    }
}
