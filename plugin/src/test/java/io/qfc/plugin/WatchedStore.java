package io.qfc.plugin;

import com.google.common.reflect.Reflection;
import io.qfc.metastore.store.Store;

import java.lang.reflect.InvocationTargetException;
import java.util.function.UnaryOperator;

import static java.util.Objects.requireNonNull;

/// Decorators for [QfcQueryRunner.Builder#setStoreDecorator].
final class WatchedStore
{
    private WatchedStore() {}

    /// Runs `action` before each call of the store's method of this name.
    static UnaryOperator<Store> before(String methodName, Runnable action)
    {
        return store -> Reflection.newProxy(Store.class, (_, method, arguments) -> {
            if (method.getName().equals(methodName)) {
                action.run();
            }
            try {
                return method.invoke(store, arguments);
            }
            catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
            }
        });
    }
}
