import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;

/** Prints each program's record with its "times": the milliseconds from its text to its answer, on a warm JVM. */
public final class Stopwatch {
    private static final int WARM_UP = 3;
    private static final int RUNS = 5;

    private Stopwatch() {}

    public static void main(String[] args) throws Exception {
        PrintStream out = System.out;
        System.setOut(System.err);
        Map<String, String> programs = Recorder.programs(args);
        Map<String, List<Double>> times = new LinkedHashMap<>();
        for (int run = -WARM_UP; run < RUNS; run++) {
            for (String name : programs.keySet()) {
                long began = System.nanoTime();
                // Unpaced, since the pauses between records are ours and not Flink's.
                Recorder.record(name, programs.get(name), false);
                if (run >= 0) {
                    times.computeIfAbsent(name, key -> new ArrayList<>()).add((System.nanoTime() - began) / 1e6);
                }
            }
        }
        for (String name : programs.keySet()) {
            Map<String, Object> record = Recorder.record(name, programs.get(name));
            record.put("times", times.get(name));
            out.println(new ObjectMapper().writeValueAsString(record));
        }
        System.exit(0);
    }
}
