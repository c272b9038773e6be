package io.qfc.plugin;

import com.google.common.base.Suppliers;
import io.trino.Session;
import io.trino.plugin.base.util.AutoCloseableCloser;
import io.trino.sql.query.QueryAssertions.QueryAssert;
import io.trino.testing.DistributedQueryRunner;
import io.trino.testing.H2QueryRunner;
import io.trino.testing.MaterializedResult;
import io.trino.testing.QueryAssertions;
import io.trino.testing.TestingAccessControlManager.TestingPrivilege;
import io.trino.testing.sql.TestTable;
import org.assertj.core.api.AssertProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/// A test class that runs SQL on a [SharedTrino], in catalogs of its own. Sessions start in `qfc.tpch`.
/// Override [#configure] to change the catalogs, and create tables in a `@BeforeAll` method.
/// The methods of a class run one at a time, while another class runs on another server of the same JVM.
///
/// The helpers are named as in Trino's `AbstractTestQueryFramework`, which starts a server and loads an H2 database for each class.
@TestInstance(PER_CLASS)
public abstract class AbstractQfcTest
{
    private static final Supplier<H2QueryRunner> H2 = Suppliers.memoize(H2QueryRunner::new);

    private final AutoCloseableCloser resources = AutoCloseableCloser.create();
    private DistributedQueryRunner runner;

    /// Counts the coordinator, which also runs splits.
    protected int nodeCount()
    {
        return 1;
    }

    protected void configure(CatalogSetup catalogs)
            throws Exception
    {}

    @BeforeAll
    protected final void borrowTrino()
            throws Exception
    {
        CatalogSetup catalogs = new CatalogSetup();
        configure(catalogs);
        runner = closeAfterClass(SharedTrino.borrow(nodeCount(), catalogs)).runner();
    }

    @AfterAll
    protected final void closeResources()
            throws Exception
    {
        resources.close();
    }

    protected final <T extends AutoCloseable> T closeAfterClass(T resource)
    {
        return resources.register(resource);
    }

    protected final DistributedQueryRunner getQueryRunner()
    {
        return runner;
    }

    protected final DistributedQueryRunner getDistributedQueryRunner()
    {
        return runner;
    }

    protected final Session getSession()
    {
        return runner.getDefaultSession();
    }

    protected final MaterializedResult computeActual(String sql)
    {
        return computeActual(getSession(), sql);
    }

    protected final MaterializedResult computeActual(Session session, String sql)
    {
        return runner.execute(session, sql).toTestTypes();
    }

    protected final Object computeScalar(String sql)
    {
        return computeScalar(getSession(), sql);
    }

    protected final Object computeScalar(Session session, String sql)
    {
        return computeActual(session, sql).getOnlyValue();
    }

    /// The query runs only when something is asserted of it.
    protected final AssertProvider<QueryAssert> query(String sql)
    {
        return query(getSession(), sql);
    }

    protected final AssertProvider<QueryAssert> query(Session session, String sql)
    {
        return new io.trino.sql.query.QueryAssertions(runner).query(session, sql);
    }

    /// Compares the types and rows of two queries, in any order. Use it for thousands of rows, on which `matches` takes quadratic time.
    protected final void assertSameRows(String sql, String expectedSql)
    {
        MaterializedResult actual = runner.execute(sql);
        MaterializedResult expected = runner.execute(expectedSql);
        assertThat(actual.getTypes()).as(sql).isEqualTo(expected.getTypes());
        QueryAssertions.assertEqualsIgnoreOrder(actual, expected, sql);
    }

    /// Compares the result with that of H2, which holds the tables of `tpch.tiny`.
    protected final void assertQuery(String sql)
    {
        assertQuery(sql, sql);
    }

    /// @param expected is run by H2
    protected final void assertQuery(String sql, String expected)
    {
        assertQuery(getSession(), sql, expected);
    }

    protected final void assertQuery(Session session, String sql, String expected)
    {
        QueryAssertions.assertQuery(runner, session, sql, H2.get(), expected, false, false);
    }

    protected final void assertQueryOrdered(String sql, String expected)
    {
        QueryAssertions.assertQuery(runner, getSession(), sql, H2.get(), expected, true, false);
    }

    protected final void assertQuerySucceeds(String sql)
    {
        assertQuerySucceeds(getSession(), sql);
    }

    protected final void assertQuerySucceeds(Session session, String sql)
    {
        runner.execute(session, sql);
    }

    protected final void assertQueryReturnsEmptyResult(String sql)
    {
        QueryAssertions.assertQueryReturnsEmptyResult(runner, getSession(), sql);
    }

    protected final void assertQueryFails(String sql, String messagePattern)
    {
        assertQueryFails(getSession(), sql, messagePattern);
    }

    protected final void assertQueryFails(Session session, String sql, String messagePattern)
    {
        QueryAssertions.assertQueryFails(runner, session, sql, messagePattern);
    }

    protected final void assertAccessDenied(String sql, String messagePattern, TestingPrivilege... denied)
    {
        assertAccessDenied(getSession(), sql, messagePattern, denied);
    }

    protected final void assertAccessDenied(Session session, String sql, String messagePattern, TestingPrivilege... denied)
    {
        runner.getAccessControl().deny(denied);
        try {
            assertQueryFails(session, sql, ".*Access Denied: " + messagePattern);
        }
        finally {
            runner.getAccessControl().reset();
        }
    }

    protected final void assertUpdate(String sql)
    {
        assertUpdate(getSession(), sql);
    }

    protected final void assertUpdate(Session session, String sql)
    {
        QueryAssertions.assertUpdate(runner, session, sql, OptionalLong.empty());
    }

    protected final void assertUpdate(String sql, long rowCount)
    {
        assertUpdate(getSession(), sql, rowCount);
    }

    protected final void assertUpdate(Session session, String sql, long rowCount)
    {
        QueryAssertions.assertUpdate(runner, session, sql, OptionalLong.of(rowCount));
    }

    /// A table with a unique name, which is dropped on closing.
    protected final TestTable newTrinoTable(String namePrefix, String definition)
    {
        return newTrinoTable(namePrefix, definition, List.of());
    }

    protected final TestTable newTrinoTable(String namePrefix, String definition, List<String> rows)
    {
        return new TestTable(runner::execute, namePrefix, definition, rows);
    }
}
