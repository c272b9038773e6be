<!-- The parts of a Trino server, each resolved apart as in Trino's own distribution -->
<runtime>
    <artifactSet to="lib">
        <artifact id="io.trino:trino-main:${dep.trino.version}" />
    </artifactSet>

    <artifactSet to="plugin/hive">
        <artifact id="io.trino:trino-hive:${dep.trino.version}" />
    </artifactSet>

    <artifactSet to="plugin/tpch">
        <artifact id="io.trino:trino-tpch:${dep.trino.version}" />
    </artifactSet>

    <artifactSet to="cli">
        <artifact id="io.trino:trino-cli:jar:executable:${dep.trino-cli.version}" as="trino-cli.jar">
            <exclusion id="*:*" />
        </artifact>
    </artifactSet>

    <!-- The published jars of these plugins do not name their Plugin class -->
    <fileSet to="plugin">
        <directory path="${basedir}/src/main/trino-plugins" />
    </fileSet>
</runtime>
