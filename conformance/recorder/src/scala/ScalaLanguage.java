import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.regex.Pattern;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import scala.collection.JavaConverters;
import scala.tools.nsc.Global;
import scala.tools.nsc.Settings;
import scala.tools.nsc.reporters.StoreReporter;

/** Scala statements, compiled by the Scala 2.12 compiler that Flink's Scala API depends on. */
final class ScalaLanguage implements Language {
    private static final String HEAD = String.join("; ",
        "import java.time._", "import java.sql.{Date, Time, Timestamp}",
        "import org.apache.flink.api.common.eventtime._", "import org.apache.flink.streaming.api.scala._",
        "import org.apache.flink.table.api._", "import org.apache.flink.table.api.bridge.scala._",
        "import org.apache.flink.types.{Row, RowKind}",
        "object Main { def build(javaEnv: org.apache.flink.streaming.api.environment.StreamExecutionEnvironment,"
            + " tableSettings: EnvironmentSettings): Table = { val env = new StreamExecutionEnvironment(javaEnv)",
        "val tEnv = StreamTableEnvironment.create(env, tableSettings); ");
    /** A class on one line, or up to a closing brace alone in column 0. */
    private static final Pattern CLASS = Pattern.compile("(?m)^(case class|class|object) (.*\\{$(?s:.*?)^}|.*)$");

    @Override
    public void compile(String program, Path classes) throws IOException, Rejected {
        StringBuilder members = new StringBuilder();
        String text = HEAD + Language.hoist(program, CLASS, members) + "\nresult }\n" + members + "}";
        Path source = Files.write(classes.resolve("Main.scala"), text.getBytes(StandardCharsets.UTF_8));
        Settings settings = new Settings();
        settings.processArgumentString("-usejavacp -nowarn -encoding UTF-8");
        settings.outputDirs().setSingleOutput(classes.toString());
        StoreReporter reporter = new StoreReporter();
        synchronized (ScalaLanguage.class) {
            Global compiler = new Global(settings, reporter);
            compiler.new Run().compile(JavaConverters.asScalaBuffer(Collections.singletonList(source.toString())).toList());
        }
        for (StoreReporter.Info info : JavaConverters.asJavaCollection(reporter.infos())) {
            if (info.severity().toString().equals("ERROR")) {
                throw new Rejected(info.pos().line(), info.msg());
            }
        }
    }

    @Override
    public Table build(ClassLoader loader, StreamExecutionEnvironment env, EnvironmentSettings settings) throws Exception {
        return (Table) loader.loadClass("Main").getMethod("build", StreamExecutionEnvironment.class, EnvironmentSettings.class)
            .invoke(null, env, settings);
    }
}
