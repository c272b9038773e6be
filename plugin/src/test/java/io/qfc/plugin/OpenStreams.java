package io.qfc.plugin;

import com.google.common.reflect.Reflection;
import io.airlift.units.Duration;
import io.qfc.format.segment.ByteSource;
import io.qfc.metastore.store.Store;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

import static io.trino.testing.assertions.Assert.assertEventually;
import static java.util.concurrent.TimeUnit.SECONDS;

/// Notes every file that a connector opens, and fails on closing if one is still open.
public final class OpenStreams
        implements AutoCloseable
{
    private final Map<Object, Throwable> open = new ConcurrentHashMap<>();

    Store watch(Store store)
    {
        return Reflection.newProxy(Store.class, (_, method, arguments) -> {
            Object result = invoke(method, store, arguments);
            return result instanceof OutputStream output ? watch(output, (String) arguments[0]) : result;
        });
    }

    ByteSource watch(ByteSource source)
    {
        Object key = opened(source.name());
        return Reflection.newProxy(ByteSource.class, (_, method, arguments) -> {
            if (method.getName().equals("close")) {
                open.remove(key);
            }
            return invoke(method, source, arguments);
        });
    }

    private OutputStream watch(OutputStream output, String path)
    {
        Object key = opened(path);
        return new FilterOutputStream(output)
        {
            @Override
            public void write(byte[] bytes, int offset, int length)
                    throws IOException
            {
                out.write(bytes, offset, length);
            }

            @Override
            public void close()
                    throws IOException
            {
                open.remove(key);
                out.close();
            }
        };
    }

    private Object opened(String name)
    {
        Object key = new Object();
        open.put(key, new Throwable("opened " + name));
        return key;
    }

    private static Object invoke(Method method, Object target, Object[] arguments)
            throws Throwable
    {
        try {
            return method.invoke(target, arguments);
        }
        catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    public int count()
    {
        return open.size();
    }

    /// Waits, since a query's tasks outlive its failure.
    @Override
    public void close()
    {
        assertEventually(new Duration(20, SECONDS), () -> open.values().stream().findAny().ifPresent(origin -> {
            // A worker finds an abandoned merge sink in this way
            System.gc();
            throw new AssertionError(count() + " streams were left open", origin);
        }));
    }
}
