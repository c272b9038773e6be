package io.qfc.plugin.maintenance;

import com.google.inject.Binder;
import com.google.inject.Module;
import com.google.inject.TypeLiteral;
import com.google.inject.multibindings.Multibinder;
import com.google.inject.multibindings.ProvidesIntoSet;
import io.qfc.plugin.transaction.QfcTransactionManager;
import io.trino.plugin.base.session.SessionPropertiesProvider;
import io.trino.spi.procedure.Procedure;

import static com.google.inject.Scopes.SINGLETON;
import static com.google.inject.multibindings.Multibinder.newSetBinder;
import static io.airlift.configuration.ConfigBinder.configBinder;

public final class MaintenanceModule
        implements Module
{
    @Override
    public void configure(Binder binder)
    {
        configBinder(binder).bindConfig(RetentionConfig.class);
        binder.bind(RetentionProperties.class).in(SINGLETON);
        newSetBinder(binder, SessionPropertiesProvider.class).addBinding().to(RetentionProperties.class);

        binder.bind(TableProcedures.class).in(SINGLETON);
        binder.bind(FileRewriter.class).in(SINGLETON);
        binder.bind(Optimize.class).in(SINGLETON);
        tableProcedureBinder(binder).addBinding().to(Optimize.class);
        tableProcedureBinder(binder).addBinding().to(ExpireSnapshots.class).in(SINGLETON);
        tableProcedureBinder(binder).addBinding().to(RemoveOrphanFiles.class).in(SINGLETON);
        tableProcedureBinder(binder).addBinding().to(VerifyTable.class).in(SINGLETON);
        tableProcedureBinder(binder).addBinding().to(RevertSnapshot.class).in(SINGLETON);
        tableProcedureBinder(binder).addBinding().to(RollbackToSnapshot.class).in(SINGLETON);
    }

    @ProvidesIntoSet
    static Procedure undropTable(QfcTransactionManager transactions)
    {
        return new UndropTable(transactions).procedure();
    }

    @ProvidesIntoSet
    static Procedure purgeDroppedTables(QfcTransactionManager transactions)
    {
        return new PurgeDroppedTables(transactions).procedure();
    }

    @ProvidesIntoSet
    static Procedure removeOrphanTables(QfcTransactionManager transactions, RetentionProperties retentions)
    {
        return new RemoveOrphanTables(transactions, retentions).procedure();
    }

    public static Multibinder<TableProcedure<?>> tableProcedureBinder(Binder binder)
    {
        return newSetBinder(binder, new TypeLiteral<>() {});
    }
}
