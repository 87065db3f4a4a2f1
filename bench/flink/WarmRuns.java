import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.util.FileUtils;

/** Times an edit on a warm JVM: compile a job's file, and run it. Prints one JSON line for each file. */
public final class WarmRuns {
    private static final int WARM_UP = 3;
    private static final int RUNS = 5;

    public static void main(String[] files) throws Exception {
        PrintStream out = System.out;
        for (String file : files) {
            List<Double> times = new ArrayList<>();
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setOut(new PrintStream(printed, true));
            for (int run = -WARM_UP; run < RUNS; run++) {
                printed.reset();
                long began = System.nanoTime();
                compileAndRun(Path.of(file));
                if (run >= 0) {
                    times.add((System.nanoTime() - began) / 1e6);
                }
            }
            out.println(new ObjectMapper().writeValueAsString(Map.of("times", times, "output", printed.toString())));
        }
        System.exit(0);
    }

    private static void compileAndRun(Path file) throws Exception {
        Path classes = Files.createTempDirectory("job");
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-g", "-proc:none", "-d", classes.toString(), file.toString()) != 0) {
            throw new IllegalArgumentException(file + " does not compile");
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            Thread.currentThread().setContextClassLoader(loader);
            loader.loadClass(file.getFileName().toString().replace(".java", ""))
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[0]);
        } finally {
            FileUtils.deleteDirectory(classes.toFile());
        }
    }
}
