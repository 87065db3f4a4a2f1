import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;

/** Prepares a program and runs it. Java and Scala statements become a class Main. */
interface Language {
    /** Writes Main's class files into the folder. */
    void compile(String program, Path classes) throws IOException, Rejected;

    /** Runs the statements, and returns their answer: a Table or, for a script, also a TableResult or null. */
    Object build(ClassLoader loader, StreamExecutionEnvironment env, EnvironmentSettings settings) throws Exception;

    /** Returns what EXPLAIN says of a script's last statement, if that is an insert which was only planned. */
    default String lastPlan() {
        return "";
    }

    static Language of(String caseName, Map<String, String> files, boolean planOnly) throws ReflectiveOperationException {
        // These are looked up by name, since only some profiles can build them.
        if (caseName.endsWith(".sql")) {
            return (Language) Class.forName("ScriptLanguage").getDeclaredConstructor(Map.class, boolean.class).newInstance(files, planOnly);
        }
        return caseName.endsWith(".scala")
            ? (Language) Class.forName("ScalaLanguage").getDeclaredConstructor().newInstance()
            : new JavaLanguage();
    }

    /** Moves the declarations into members, and returns the statements with their line numbers kept. */
    static String hoist(String program, Pattern declaration, StringBuilder members) {
        StringBuffer statements = new StringBuffer();
        Matcher found = declaration.matcher(program);
        while (found.find()) {
            members.append(found.group()).append('\n');
            found.appendReplacement(statements, found.group().replaceAll("[^\n]", ""));
        }
        return found.appendTail(statements).toString();
    }

    /** The compiler's first error. */
    final class Rejected extends Exception {
        final long line;

        Rejected(long line, String message) {
            super(message);
            this.line = line;
        }
    }
}
