import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** Java statements, compiled by the running JDK's javac. */
final class JavaLanguage implements Language {
    private static final String IMPORTS = String.join(" ",
        "import java.math.*; import java.time.*; import java.util.*;",
        "import java.sql.Date; import java.sql.Time; import java.sql.Timestamp;",
        "import org.apache.flink.api.common.eventtime.*; import org.apache.flink.api.common.typeinfo.*;",
        "import org.apache.flink.api.common.typeinfo.Types; import org.apache.flink.api.java.tuple.*;",
        "import org.apache.flink.api.java.typeutils.*; import org.apache.flink.streaming.api.datastream.*;",
        "import org.apache.flink.streaming.api.environment.*; import org.apache.flink.table.api.*;",
        "import org.apache.flink.table.api.bridge.java.*; import org.apache.flink.table.connector.ChangelogMode;",
        "import org.apache.flink.table.expressions.*; import org.apache.flink.types.*;",
        "import static org.apache.flink.table.api.Expressions.*;");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import [\\w .*]+;$");
    private static final Pattern CLASS = Pattern.compile("(?ms)^(public |static |class ).*?^}$");
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);

    @Override
    public void compile(String program, Path classes) throws IOException, Rejected {
        StringBuilder imports = new StringBuilder(IMPORTS);
        StringBuilder members = new StringBuilder();
        String statements = Language.hoist(Language.hoist(program, IMPORT, imports), CLASS, members);
        String text = imports.toString().replace('\n', ' ')
            + " public class Main { public static Table build(StreamExecutionEnvironment env,"
            + " StreamTableEnvironment tEnv) throws Exception { " + statements + "\nreturn result; }\n" + members + "}";
        Path source = Files.write(classes.resolve("Main.java"), text.getBytes(StandardCharsets.UTF_8));
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        synchronized (FILES) {
            FILES.setLocation(StandardLocation.CLASS_OUTPUT, Arrays.asList(classes.toFile()));
            // -g as in Maven and Gradle: Flink orders a POJO's columns by its constructor's parameter names.
            JAVAC.getTask(null, FILES, found, Arrays.asList("-g", "-proc:none", "-nowarn"), null,
                FILES.getJavaFileObjects(source.toFile())).call();
        }
        for (Diagnostic<?> diagnostic : found.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                throw new Rejected(diagnostic.getLineNumber(), diagnostic.getMessage(Locale.ROOT));
            }
        }
    }

    @Override
    public Table build(ClassLoader loader, StreamExecutionEnvironment env, EnvironmentSettings settings) throws Exception {
        return (Table) loader.loadClass("Main").getMethod("build", StreamExecutionEnvironment.class, StreamTableEnvironment.class)
            .invoke(null, env, StreamTableEnvironment.create(env, settings));
    }
}
