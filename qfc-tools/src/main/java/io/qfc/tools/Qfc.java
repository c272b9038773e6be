package io.qfc.tools;

import io.qfc.tools.console.Commands;
import io.qfc.tools.file.CatCommand;
import io.qfc.tools.file.InspectCommand;
import io.qfc.tools.file.VerifyCommand;
import io.qfc.tools.local.DemoCommand;
import io.qfc.tools.local.ExportCommand;
import io.qfc.tools.local.LoadCommand;
import io.qfc.tools.local.ServerCommand;
import io.qfc.tools.local.SqlCommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;

import static picocli.CommandLine.ScopeType.INHERIT;

/// The `qfc` command, and the main class of `qfc.jar`.
@Command(
        name = "qfc",
        description = "Runs and inspects qfc, a Trino connector with its own columnar format.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Qfc.Version.class,
        subcommands = {
                DemoCommand.class,
                ServerCommand.class,
                SqlCommand.class,
                LoadCommand.class,
                ExportCommand.class,
                InspectCommand.class,
                VerifyCommand.class,
                CatCommand.class,
        },
        footerHeading = "In a checkout, bin/qfc also has:%n",
        footer = {
                "  bench   Measure qfc beside Iceberg and Hive.",
                "  test    Run every check and test.",
        })
public final class Qfc
{
    @Option(names = {"-h", "--help"}, usageHelp = true, scope = INHERIT, description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Qfc() {}

    public static void main(String[] args)
    {
        System.exit(Commands.create(new Qfc()).execute(args));
    }

    /// The build writes the version into the jar's manifest.
    static final class Version
            implements IVersionProvider
    {
        @Override
        public String[] getVersion()
        {
            return new String[] {"qfc " + Qfc.class.getPackage().getImplementationVersion()};
        }
    }
}
