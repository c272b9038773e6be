package io.qfc.plugin;

import com.google.common.reflect.Reflection;
import io.qfc.metastore.store.Store;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

import static java.util.Objects.requireNonNull;

/// Decorators for [QfcQueryRunner.Builder#setStoreDecorator].
public final class WatchedStore
{
    private WatchedStore() {}

    /// Runs `action` before each call of the store's method of this name.
    static UnaryOperator<Store> before(String methodName, Runnable action)
    {
        return store -> Reflection.newProxy(Store.class, (_, method, arguments) -> {
            if (method.getName().equals(methodName)) {
                action.run();
            }
            return invoke(store, method, arguments);
        });
    }

    public static Store withFreeBytes(Store store, LongSupplier freeBytes)
    {
        return Reflection.newProxy(Store.class, (_, method, arguments) -> method.getName().equals("freeBytes") ? OptionalLong.of(freeBytes.getAsLong()) : invoke(store, method, arguments));
    }

    private static Object invoke(Store store, Method method, Object[] arguments)
            throws Throwable
    {
        try {
            return method.invoke(store, arguments);
        }
        catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
