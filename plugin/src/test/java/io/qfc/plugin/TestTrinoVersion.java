package io.qfc.plugin;

import io.trino.spi.Plugin;
import org.junit.jupiter.api.Test;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestTrinoVersion
{
    @Test
    void testThisVersionIsAccepted()
    {
        assertThat(new QfcPlugin().getConnectorFactories()).hasSize(1);
    }

    @Test
    void testOtherVersionsAreRefusedBeforeAnythingLinks()
            throws Exception
    {
        for (String version : List.of("482", "484", "4830", "484-e.1")) {
            assertEveryMethodFails(
                    Optional.of(version),
                    IllegalStateException.class,
                    "This qfc plugin is built for Trino 483, but the server is Trino %s. Run Trino 483, or install".formatted(version));
        }
        assertEveryMethodFails(Optional.empty(), IllegalStateException.class, "but the server does not state its version");
    }

    /// These versions pass the check, and so meet the linkage errors from which it spares the others.
    @Test
    void testVendorsBuildsPassTheCheck()
            throws Exception
    {
        for (String version : List.of("483", "483-e.1", "483.2")) {
            assertEveryMethodFails(Optional.of(version), NoClassDefFoundError.class, "io/trino/spi/");
        }
    }

    private static void assertEveryMethodFails(Optional<String> version, Class<? extends Throwable> failure, String message)
            throws ReflectiveOperationException
    {
        List<Method> methods = Stream.of(QfcPlugin.class.getDeclaredMethods()).filter(method -> Modifier.isPublic(method.getModifiers())).toList();
        assertThat(methods).isNotEmpty();
        for (Method method : methods) {
            ClassLoader server = new OtherTrino(version);
            Class<?> pluginInterface = server.loadClass(Plugin.class.getName());
            Object plugin = server.loadClass(QfcPlugin.class.getName()).getConstructor().newInstance();
            assertThatThrownBy(() -> pluginInterface.getMethod(method.getName()).invoke(plugin))
                    .as(method.getName())
                    .cause()
                    .isInstanceOf(failure)
                    .hasMessageContaining(message);
        }
    }

    /// A Trino whose SPI has nothing in common with ours but the interface [Plugin].
    private static final class OtherTrino
            extends ClassLoader
    {
        private final Optional<String> version;

        OtherTrino(Optional<String> version)
        {
            super(TestTrinoVersion.class.getClassLoader());
            this.version = version;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve)
                throws ClassNotFoundException
        {
            if (name.startsWith("io.qfc.") || name.equals(Plugin.class.getName())) {
                Class<?> loaded = findLoadedClass(name);
                return loaded == null ? define(name) : loaded;
            }
            if (name.startsWith("io.trino.")) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }

        @Override
        public InputStream getResourceAsStream(String name)
        {
            if (name.equals("io/trino/spi/trino-spi-version.txt")) {
                return version.map(text -> new ByteArrayInputStream((text + "\n").getBytes(UTF_8))).orElse(null);
            }
            return super.getResourceAsStream(name);
        }

        private Class<?> define(String name)
                throws ClassNotFoundException
        {
            try (InputStream classFile = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = classFile.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            }
            catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
