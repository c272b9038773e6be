package io.qfc.tools.server;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;

import static com.google.common.base.Preconditions.checkArgument;

/// How a server differs from the checkout's `etc/`.
///
/// @param varDirectory holds the data and logs; catalogs know it as `${ENV:QFC_VAR}`
/// @param port zero for any free port; empty for the one in `etc/config.properties`
/// @param nodeCount processes that run splits, the coordinator included
/// @param jvmOptions follow and so override `etc/jvm.config`; `-Dname=value` sets a property of Trino's
/// @param pluginDirectories are loaded beside qfc, TPC-H and Hive
public record ServerSettings(
        Checkout checkout,
        Path varDirectory,
        OptionalInt port,
        int nodeCount,
        List<String> jvmOptions,
        List<Path> pluginDirectories)
{
    public ServerSettings
    {
        checkArgument(nodeCount >= 1, "nodeCount is below one");
        varDirectory = varDirectory.toAbsolutePath().normalize();
        jvmOptions = List.copyOf(jvmOptions);
        pluginDirectories = List.copyOf(pluginDirectories);
    }

    public static ServerSettings singleNode(Checkout checkout, Path varDirectory, OptionalInt port)
    {
        return new ServerSettings(checkout, varDirectory, port, 1, List.of(), List.of());
    }
}
