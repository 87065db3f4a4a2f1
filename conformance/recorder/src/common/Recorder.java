import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.util.FileUtils;

/** Runs each program of a txtar file on real Flink and prints one JSON line for it. See conformance/README.md. */
public final class Recorder {
    private static final Pattern CASE = Pattern.compile("(?ms)^-- (\\S+) --\\n(.*?)(?=^-- \\S+ --$|\\z)");
    private static final Pattern COMPARE = Pattern.compile("(?m)^(?://|--) compare: (\\w+)");
    private static final Pattern WATERMARKS = Pattern.compile("(?i)watermark|assignAscendingTimestamps");
    private static final ObjectMapper JSON = new ObjectMapper();
    /** A small job mostly waits, so a few run side by side. */
    static final int JOBS_AT_ONCE = 4;

    /** The data files of each script, from the sections NAME/FILE. */
    private static final Map<String, Map<String, String>> FILES = new LinkedHashMap<>();

    private Recorder() {}

    public static void main(String[] args) throws Exception {
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        System.setOut(System.err);
        ExecutorService jobs = Executors.newFixedThreadPool(JOBS_AT_ONCE);
        Map<String, Future<String>> lines = new LinkedHashMap<>();
        programs(args).forEach((name, program) -> lines.put(name, jobs.submit(() -> line(name, program))));
        int status = 0;
        for (Map.Entry<String, Future<String>> line : lines.entrySet()) {
            try {
                out.println(line.getValue().get());
            } catch (ExecutionException e) {
                System.err.println(line.getKey() + ": not recorded: " + e.getCause());
                status = 1;
            }
        }
        System.exit(status);
    }

    /** Returns the programs that the arguments ask for, by name: those of a txtar file, whose names match a pattern. */
    static Map<String, String> programs(String[] args) throws IOException {
        Pattern only = Pattern.compile(args.length > 1 ? args[1] : "");
        Map<String, String> programs = new LinkedHashMap<>();
        Matcher cases = CASE.matcher(new String(Files.readAllBytes(Paths.get(args[0])), StandardCharsets.UTF_8));
        while (cases.find()) {
            String[] path = cases.group(1).split("/", 2);
            if (path.length == 2) {
                FILES.computeIfAbsent(path[0] + ".sql", script -> new LinkedHashMap<>()).put(path[1], cases.group(2));
            } else if (only.matcher(cases.group(1)).find()) {
                programs.put(cases.group(1), cases.group(2));
            }
        }
        return programs;
    }

    static Map<String, String> filesOf(String script) {
        return FILES.getOrDefault(script, Collections.emptyMap());
    }

    /** Returns a record as JSON, without the folder that the program ran in. */
    private static String line(String name, String program) throws Exception {
        String folder = Pattern.quote(System.getProperty("java.io.tmpdir")) + "/case\\d+/";
        return JSON.writeValueAsString(record(name, program)).replaceAll("(file:)?" + folder, "");
    }

    /** Returns what Flink does with the program. A name that ends in .scala or .sql gives its language. */
    static Map<String, Object> record(String name, String program) throws Exception {
        return record(name, program, WATERMARKS.matcher(program).find());
    }

    static Map<String, Object> record(String name, String program, boolean paced) throws Exception {
        Map<String, Object> record = new LinkedHashMap<>();
        Matcher compare = COMPARE.matcher(program);
        record.put("name", name);
        record.put("compare", compare.find() ? compare.group(1) : "changelog");
        Language language = Language.of(name, filesOf(name), isPlanOnly(record));
        Path classes = Files.createTempDirectory("case");
        try {
            language.compile(program, classes);
            run(language, classes, paced, record);
        } catch (Language.Rejected rejected) {
            Map<String, Object> error = new LinkedHashMap<>();
            error.put("stage", "compile");
            error.put("line", rejected.line);
            error.put("message", rejected.getMessage());
            record.put("error", error);
        } finally {
            FileUtils.deleteDirectory(classes.toFile());
        }
        return record;
    }

    /** Whether the program is only planned, as one with a real connector must be: no connection is opened. */
    private static boolean isPlanOnly(Map<String, Object> record) {
        return record.get("compare").equals("plan");
    }

    private static void run(Language language, Path classes, boolean paced, Map<String, Object> record) throws Exception {
        String stage = "build";
        URL classPath = classes.toUri().toURL();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classPath}, Recorder.class.getClassLoader())) {
            Thread.currentThread().setContextClassLoader(loader);
            Job job = new Job(classPath, loader, paced);
            TypeCaches.acquire(job.settings());
            try {
                Object answer = language.build(loader, job.environment(), job.settings());
                if (answer == null) {
                    return;
                }
                if (answer instanceof Table) {
                    Table table = (Table) answer;
                    record.put("schema", job.schema(table));
                    record.put("printSchema", job.printSchema(table));
                    stage = "plan";
                    if (isPlanOnly(record)) {
                        table.explain();
                        return;
                    }
                    job.start(table);
                } else {
                    record.put("schema", job.take((TableResult) answer));
                }
            } finally {
                TypeCaches.release();
            }
            stage = "run";
            record.put("rows", job.rows());
        } catch (InvocationTargetException e) {
            record.put("error", error(stage, e.getCause()));
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            record.put("error", error(stage, e));
        } finally {
            Thread.currentThread().setContextClassLoader(Recorder.class.getClassLoader());
        }
    }

    private static Map<String, Object> error(String stage, Throwable thrown) {
        Throwable root = thrown;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (Cluster.isOwnFailure(root)) {
            throw new IllegalStateException("the recorder, not the program, failed: " + root, root);
        }
        // A failed job arrives in many wrappers, and only the innermost exception says anything.
        Throwable shown = stage.equals("run") ? root : thrown;
        Map<String, Object> error = new LinkedHashMap<>();
        error.put("stage", stage);
        Arrays.stream(thrown.getStackTrace()).filter(frame -> frame.getClassName().matches("Main\\$?"))
            .findFirst().ifPresent(frame -> error.put("line", frame.getLineNumber()));
        error.put("class", shown.getClass().getName());
        error.put("message", shown.getMessage());
        if (root != shown) {
            error.put("cause", root.toString());
        }
        if (Boolean.getBoolean("recorder.traces")) {
            error.put("trace", Traces.trimmed(thrown));
        }
        return error;
    }
}
