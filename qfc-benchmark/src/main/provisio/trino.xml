<!-- What the benchmark adds to the server of qfc-tools -->
<runtime>
    <artifactSet to="plugin/iceberg">
        <artifact id="io.trino:trino-iceberg:${dep.trino.version}" />
    </artifactSet>

    <fileSet to="plugin">
        <directory path="${basedir}/src/main/trino-plugins" />
    </fileSet>
</runtime>
