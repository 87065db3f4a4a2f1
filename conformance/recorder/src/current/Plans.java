import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.api.Table;
import org.apache.flink.util.FileUtils;

/** Prints the optimized physical plan of each program's answer, as one JSON line. A script's inserts are planned and never run. */
public final class Plans {
    private static final Pattern SECTION = Pattern.compile("(?s)== Optimized Physical Plan ==\n(.*?)\n== Optimized Execution Plan ==");

    private Plans() {}

    public static void main(String[] args) throws Exception {
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        System.setOut(System.err);
        ExecutorService jobs = Executors.newFixedThreadPool(Recorder.JOBS_AT_ONCE);
        Map<String, Future<String>> texts = new LinkedHashMap<>();
        Recorder.programs(args).forEach((name, program) -> texts.put(name, jobs.submit(() -> explained(name, program))));
        ObjectMapper json = new ObjectMapper();
        for (Map.Entry<String, Future<String>> text : texts.entrySet()) {
            try {
                Matcher section = SECTION.matcher(text.getValue().get());
                if (section.find()) {
                    out.println(json.createObjectNode().put("name", text.getKey()).put("plan", section.group(1)));
                }
            } catch (ExecutionException e) {
                System.err.println(text.getKey() + ": no plan: " + e.getCause());
            }
        }
        System.exit(0);
    }

    /** Returns what EXPLAIN says of the answer, which is nothing for a statement such as SHOW. */
    private static String explained(String name, String program) throws Exception {
        Language language = name.endsWith(".sql") ? new ScriptLanguage(Recorder.filesOf(name), true) : new JavaLanguage();
        Path classes = Files.createTempDirectory("case");
        URL classPath = classes.toUri().toURL();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classPath}, Plans.class.getClassLoader())) {
            language.compile(program, classes);
            Thread.currentThread().setContextClassLoader(loader);
            Job job = new Job(classPath, loader, false);
            TypeCaches.acquire(job.settings());
            try {
                Object answer = language.build(loader, job.environment(), job.settings());
                return answer instanceof Table ? ((Table) answer).explain(ExplainDetail.CHANGELOG_MODE) : language.lastPlan();
            } finally {
                TypeCaches.release();
            }
        } finally {
            Thread.currentThread().setContextClassLoader(Plans.class.getClassLoader());
            FileUtils.deleteDirectory(classes.toFile());
        }
    }
}
