package io.qfc.tools;

import io.qfc.tools.server.Checkout;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

final class TestManualLinks
{
    @Test
    void testLinksLeadSomewhere()
            throws IOException
    {
        List<String> broken = new ArrayList<>();
        for (ManualPage page : ManualPage.all()) {
            for (ManualPage.Link link : page.links()) {
                if (!Files.exists(link.file()) || (!link.anchor().isEmpty() && !ManualPage.read(link.file()).anchors().contains(link.anchor()))) {
                    broken.add("%s: %s#%s".formatted(page, link.file().getFileName(), link.anchor()));
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void testIndexHasEveryPage()
            throws IOException
    {
        ManualPage index = ManualPage.read(Checkout.current().root().resolve("docs/README.md"));
        assertThat(index.links()).extracting(ManualPage.Link::file)
                .containsAll(ManualPage.all().stream().map(ManualPage::path).filter(path -> !path.endsWith("README.md")).toList());
    }
}
