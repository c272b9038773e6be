package io.qfc.metastore.table;

/// What a commit is for.
public enum Operation
{
    CREATE("create", true),
    /// CREATE OR REPLACE of an existing table.
    REPLACE("replace", true),
    APPEND("append", true),
    DELETE("delete", true),
    /// UPDATE or MERGE.
    UPDATE("update", true),
    /// TRUNCATE, or a full refresh.
    OVERWRITE("overwrite", true),
    ROLLBACK("rollback", true),
    /// The undoing of one commit.
    REVERT("revert", true),
    OPTIMIZE("optimize", false),
    ALTER("alter", false),
    ANALYZE("analyze", false);

    private final String operationName;
    private final boolean changesRows;

    Operation(String operationName, boolean changesRows)
    {
        this.operationName = operationName;
        this.changesRows = changesRows;
    }

    boolean changesRows()
    {
        return changesRows;
    }

    /// The operation's permanent name.
    @Override
    public String toString()
    {
        return operationName;
    }
}
