<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.airlift</groupId>
        <artifactId>airbase</artifactId>
        <version>395</version>
    </parent>

    <groupId>io.qfc</groupId>
    <artifactId>qfc-root</artifactId>
    <version>2.0.0</version>
    <packaging>pom</packaging>

    <name>${project.artifactId}</name>
    <description>A Trino connector with its own columnar format and a built-in metastore</description>

    <modules>
        <module>plugin</module>
        <module>qfc-benchmark</module>
        <module>qfc-format</module>
        <module>qfc-metastore</module>
        <module>qfc-tools</module>
    </modules>

    <properties>
        <project.build.targetJdk>25</project.build.targetJdk>
        <air.java.version>25</air.java.version>

        <air.check.skip-jacoco>true</air.check.skip-jacoco>
        <air.check.skip-license>true</air.check.skip-license>
        <air.check.skip-pmd>true</air.check.skip-pmd>
        <air.check.skip-spotbugs>true</air.check.skip-spotbugs>
        <!-- The build also works from an archive of the sources, outside a Git checkout -->
        <maven.gitcommitid.skip>true</maven.gitcommitid.skip>

        <failIfNoTests>true</failIfNoTests>
        <qfc.test.jit-arguments />
        <qfc.test.os-arguments />
        <air.test.jvmsize>3g</air.test.jvmsize>
        <air.test.jvm.additional-arguments>--add-modules=jdk.incubator.vector
            --enable-native-access=ALL-UNNAMED
            --sun-misc-unsafe-memory-access=allow
            -XX:+UseParallelGC
            -XX:+UseCompactObjectHeaders
            ${qfc.test.jit-arguments}
            ${qfc.test.os-arguments}
            -Dairlift.quiet=true</air.test.jvm.additional-arguments>

        <excludedGroups>long</excludedGroups>

        <provisio.fallbackTargetFileNameMode>GA</provisio.fallbackTargetFileNameMode>

        <dep.nullaway.version>0.14.4</dep.nullaway.version>
        <dep.trino.version>483</dep.trino.version>
        <!-- The last release whose executable CLI is on Maven Central -->
        <dep.trino-cli.version>476</dep.trino-cli.version>
    </properties>

    <dependencyManagement>
        <dependencies>
            <dependency>
                <groupId>io.trino</groupId>
                <artifactId>trino-root</artifactId>
                <version>${dep.trino.version}</version>
                <type>pom</type>
                <scope>import</scope>
            </dependency>

            <dependency>
                <groupId>com.code-intelligence</groupId>
                <artifactId>jazzer</artifactId>
                <version>0.30.0</version>
            </dependency>

            <dependency>
                <groupId>com.datadoghq</groupId>
                <artifactId>sketches-java</artifactId>
                <version>0.8.3</version>
            </dependency>

            <dependency>
                <groupId>com.github.luben</groupId>
                <artifactId>zstd-jni</artifactId>
                <version>1.5.7-11</version>
            </dependency>

            <dependency>
                <groupId>com.tngtech.archunit</groupId>
                <artifactId>archunit</artifactId>
                <version>1.5.1</version>
            </dependency>

            <dependency>
                <groupId>de.siegmar</groupId>
                <artifactId>fastcsv</artifactId>
                <version>4.4.0</version>
            </dependency>

            <dependency>
                <groupId>io.qfc</groupId>
                <artifactId>qfc-format</artifactId>
                <version>${project.version}</version>
            </dependency>

            <dependency>
                <groupId>io.qfc</groupId>
                <artifactId>qfc-format</artifactId>
                <version>${project.version}</version>
                <type>test-jar</type>
            </dependency>

            <dependency>
                <groupId>io.qfc</groupId>
                <artifactId>qfc-metastore</artifactId>
                <version>${project.version}</version>
            </dependency>

            <dependency>
                <groupId>io.qfc</groupId>
                <artifactId>qfc-metastore</artifactId>
                <version>${project.version}</version>
                <type>test-jar</type>
            </dependency>

            <dependency>
                <groupId>io.qfc</groupId>
                <artifactId>qfc-tools</artifactId>
                <version>${project.version}</version>
            </dependency>

            <dependency>
                <groupId>io.qfc</groupId>
                <artifactId>trino-qfc</artifactId>
                <version>${project.version}</version>
                <type>pom</type>
            </dependency>

            <dependency>
                <groupId>org.apache.datasketches</groupId>
                <artifactId>datasketches-java</artifactId>
                <version>9.0.0</version>
            </dependency>

            <dependency>
                <groupId>org.duckdb</groupId>
                <artifactId>duckdb_jdbc</artifactId>
                <version>1.5.2.0</version>
            </dependency>

            <dependency>
                <groupId>org.gaul</groupId>
                <artifactId>s3proxy</artifactId>
                <version>4.1.0</version>
                <classifier>jar-with-dependencies</classifier>
            </dependency>

            <dependency>
                <groupId>org.jspecify</groupId>
                <artifactId>jspecify</artifactId>
                <version>1.0.1</version>
            </dependency>
        </dependencies>
    </dependencyManagement>

    <!-- Switches off the snapshot repository of airbase: everything comes from Maven Central -->
    <repositories>
        <repository>
            <releases>
                <enabled>false</enabled>
            </releases>
            <snapshots>
                <enabled>false</enabled>
            </snapshots>
            <id>sonatype-nexus-snapshots</id>
            <url>file:///unused</url>
        </repository>
    </repositories>

    <pluginRepositories>
        <pluginRepository>
            <releases>
                <enabled>false</enabled>
            </releases>
            <snapshots>
                <enabled>false</enabled>
            </snapshots>
            <id>sonatype-nexus-snapshots</id>
            <url>file:///unused</url>
        </pluginRepository>
    </pluginRepositories>

    <build>
        <pluginManagement>
            <plugins>
                <plugin>
                    <groupId>ca.vanzyl.provisio.maven.plugins</groupId>
                    <artifactId>provisio-maven-plugin</artifactId>
                    <version>1.1.3</version>
                </plugin>

                <!-- Airbase runs the next four even when they are skipped, which downloads and loads them for nothing -->
                <plugin>
                    <groupId>com.github.spotbugs</groupId>
                    <artifactId>spotbugs-maven-plugin</artifactId>
                    <executions>
                        <execution>
                            <id>default</id>
                            <phase>none</phase>
                        </execution>
                    </executions>
                </plugin>

                <plugin>
                    <groupId>com.mycila</groupId>
                    <artifactId>license-maven-plugin</artifactId>
                    <executions>
                        <execution>
                            <id>default</id>
                            <phase>none</phase>
                        </execution>
                    </executions>
                </plugin>

                <plugin>
                    <groupId>org.apache.maven.plugins</groupId>
                    <artifactId>maven-pmd-plugin</artifactId>
                    <executions>
                        <execution>
                            <id>default</id>
                            <phase>none</phase>
                        </execution>
                    </executions>
                </plugin>

                <plugin>
                    <groupId>org.jacoco</groupId>
                    <artifactId>jacoco-maven-plugin</artifactId>
                    <executions>
                        <execution>
                            <id>default</id>
                            <phase>none</phase>
                        </execution>
                        <execution>
                            <id>report</id>
                            <phase>none</phase>
                        </execution>
                    </executions>
                </plugin>

                <!-- Nothing uses the jars of sources -->
                <plugin>
                    <groupId>org.apache.maven.plugins</groupId>
                    <artifactId>maven-source-plugin</artifactId>
                    <executions>
                        <execution>
                            <id>attach-sources</id>
                            <phase>none</phase>
                        </execution>
                    </executions>
                </plugin>

                <plugin>
                    <groupId>io.airlift</groupId>
                    <artifactId>airstyle-maven-plugin</artifactId>
                    <configuration>
                        <excludes>
                            <!-- The formatter takes the import of a package's annotation for unused, and removes it -->
                            <exclude>**/package-info.java</exclude>
                        </excludes>
                    </configuration>
                </plugin>

                <plugin>
                    <groupId>io.trino</groupId>
                    <artifactId>trino-maven-plugin</artifactId>
                    <!-- Version 26 does not build the unpacked plugin directory -->
                    <version>20</version>
                </plugin>

                <plugin>
                    <groupId>org.apache.maven.plugins</groupId>
                    <artifactId>maven-compiler-plugin</artifactId>
                    <configuration>
                        <compilerArgs>
                            <arg>--add-modules=jdk.incubator.vector</arg>
                        </compilerArgs>
                    </configuration>
                </plugin>

                <plugin>
                    <groupId>org.apache.maven.plugins</groupId>
                    <artifactId>maven-surefire-plugin</artifactId>
                    <configuration>
                        <failIfNoTests>${failIfNoTests}</failIfNoTests>
                        <systemPropertyVariables>
                            <qfc.home>${maven.multiModuleProjectDirectory}</qfc.home>
                        </systemPropertyVariables>
                    </configuration>
                </plugin>

                <plugin>
                    <groupId>org.basepom.maven</groupId>
                    <artifactId>duplicate-finder-maven-plugin</artifactId>
                    <configuration>
                        <!-- Only what ships matters -->
                        <checkTestClasspath>false</checkTestClasspath>
                        <ignoredResourcePatterns combine.children="append">
                            <ignoredResourcePattern>org/publicsuffix/list/effective_tld_names.dat</ignoredResourcePattern>
                            <ignoredResourcePattern>git.properties</ignoredResourcePattern>
                        </ignoredResourcePatterns>
                    </configuration>
                </plugin>
            </plugins>
        </pluginManagement>
    </build>

    <profiles>
        <profile>
            <!-- Error Prone and NullAway, on main sources -->
            <id>error-prone-check</id>
            <activation>
                <property>
                    <name>air.check.skip-all</name>
                    <value>!true</value>
                </property>
            </activation>
            <build>
                <plugins>
                    <plugin>
                        <groupId>org.apache.maven.plugins</groupId>
                        <artifactId>maven-compiler-plugin</artifactId>
                        <executions>
                            <execution>
                                <id>default-compile</id>
                                <configuration>
                                    <compilerArgs combine.children="append">
                                        <arg>-XDcompilePolicy=simple</arg>
                                        <arg>--should-stop=ifError=FLOW</arg>
                                        <arg>-Xplugin:ErrorProne -XepDisableAllWarnings -XepExcludedPaths:.*/generated-sources/.* -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=io.qfc -XepOpt:NullAway:JSpecifyMode=true</arg>
                                    </compilerArgs>
                                    <annotationProcessorPaths combine.children="append">
                                        <path>
                                            <groupId>com.google.errorprone</groupId>
                                            <artifactId>error_prone_core</artifactId>
                                            <version>${dep.errorprone.version}</version>
                                        </path>
                                        <path>
                                            <groupId>com.uber.nullaway</groupId>
                                            <artifactId>nullaway</artifactId>
                                            <version>${dep.nullaway.version}</version>
                                        </path>
                                    </annotationProcessorPaths>
                                </configuration>
                            </execution>
                        </executions>
                    </plugin>
                </plugins>
            </build>
        </profile>

        <profile>
            <!-- Large pages make the tests' JVMs a little faster, and only Linux has the flag -->
            <id>linux</id>
            <activation>
                <os>
                    <name>Linux</name>
                </os>
            </activation>
            <properties>
                <qfc.test.os-arguments>-XX:+UseTransparentHugePages</qfc.test.os-arguments>
            </properties>
        </profile>

        <profile>
            <!-- Also runs the tests tagged "long" -->
            <id>long</id>
            <properties>
                <excludedGroups />
            </properties>
        </profile>
    </profiles>
</project>
