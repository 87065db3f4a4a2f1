import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.client.SqlClient;
import org.jline.terminal.Terminal;
import org.jline.terminal.impl.DumbTerminal;

/** Gives each script of a txtar file to Flink's SQL client with -f, and prints what the client printed as a line of JSON. */
public final class ClientRecorder {
    private static final Pattern SECTION = Pattern.compile("(?ms)^-- (\\S+) --\n(.*?)(?=^-- \\S+ --$|\\z)");

    /** Reaches the client's entry point that takes a terminal, which is protected. */
    private static final class Client extends SqlClient {
        private Client() {
            super(false, null, null);
        }

        static void start(String[] args, ByteArrayOutputStream screen) {
            startClient(args, () -> terminal(screen));
        }
    }

    public static void main(String[] args) throws IOException {
        PrintStream records = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        Path folder = Files.createTempDirectory("client");
        for (Matcher section = SECTION.matcher(Files.readString(Path.of(args[0]))); section.find(); ) {
            if (args.length < 2 || Pattern.compile(args[1]).matcher(section.group(1)).find()) {
                Map<String, String> record = new LinkedHashMap<>();
                record.put("name", section.group(1));
                record.put("printed", run(Files.writeString(folder.resolve("job.sql"), section.group(2)), folder));
                records.println(new ObjectMapper().writeValueAsString(record));
            }
        }
        System.exit(0);
    }

    private static String run(Path script, Path folder) {
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        String[] args = {"embedded", "-f", script.toString(), "-hist", folder.resolve("history").toString()};
        Client.start(args, screen);
        return screen.toString(StandardCharsets.UTF_8)
                .replaceAll("\u001B\\[[\\d;?]*[a-zA-Z]|\r", "")
                .replaceAll("(?m)^.*" + Pattern.quote(folder.toString()) + ".*\n|^Job ID: .*\n| \\([\\d.]+ seconds\\)", "")
                .replaceAll("Was expecting.*(\n +.*)*", "");
    }

    private static Terminal terminal(ByteArrayOutputStream screen) {
        try {
            return new DumbTerminal("recorder", "dumb", InputStream.nullInputStream(), screen, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
