import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.FallbackKey;

/** Lists the options of the Flink on the class path that bear on a table job: key, type, default, constant and older keys. */
final class SessionOptions {
    private static final String KEYS = "(table|pipeline)\\..*|parallelism\\.default|execution\\.runtime-mode";
    /** Many of the planner's options are declared by the rule or the operator that reads them. */
    private static final String CLASSES = "org/apache/flink/(configuration/\\w+Options|table/.*Options|table/planner/.*)\\$?\\.class";

    public static void main(String[] arguments) throws Exception {
        TreeSet<String> lines = new TreeSet<>();
        for (String path : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (new File(path).getName().startsWith("flink-")) {
                search(new File(path), lines);
            }
        }
        lines.forEach(line -> System.out.println(arguments[0] + "\t" + line));
    }

    private static void search(File file, TreeSet<String> lines) throws Exception {
        try (JarFile jar = new JarFile(file); URLClassLoader loader = new URLClassLoader(new URL[] {file.toURI().toURL()})) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().equals("flink-table-planner.jar")) { // which the planner's loader holds
                    File planner = File.createTempFile("planner", ".jar");
                    planner.deleteOnExit();
                    Files.copy(jar.getInputStream(entry), planner.toPath(), StandardCopyOption.REPLACE_EXISTING);
                    search(planner, lines);
                } else if (entry.getName().matches(CLASSES) && mentionsOptions(jar, entry)) {
                    list(Class.forName(entry.getName().replace(".class", "").replace('/', '.'), true, loader), lines);
                }
            }
        }
    }

    private static boolean mentionsOptions(JarFile jar, JarEntry entry) throws Exception {
        return new String(jar.getInputStream(entry).readAllBytes(), "ISO-8859-1").contains("configuration/ConfigOptions");
    }

    private static void list(Class<?> holder, TreeSet<String> lines) throws Exception {
        Object instance = holder.getName().endsWith("$") ? holder.getField("MODULE$").get(null) : null;
        for (Field field : holder.getDeclaredFields()) {
            if (field.getType() != ConfigOption.class || instance == null && !Modifier.isStatic(field.getModifiers())) {
                continue;
            }
            field.setAccessible(true);
            ConfigOption<?> option = (ConfigOption<?>) field.get(instance);
            if (option == null || !option.key().matches(KEYS)) {
                continue;
            }
            TreeSet<String> older = new TreeSet<>();
            for (FallbackKey key : option.fallbackKeys()) {
                older.add(key.getKey());
            }
            String constant = holder.getName().endsWith("Options") ? field.getName() : "";
            lines.add(String.join("\t", option.key(), type(option), text(option.defaultValue()), constant, String.join(",", older)));
        }
    }

    private static String type(ConfigOption<?> option) throws Exception {
        Class<?> type = (Class<?>) read(option, "clazz");
        String name = type.getSimpleName();
        if (type.isEnum()) {
            name = type.getName().replace("org.apache.flink.", "") + "="
                + Arrays.stream(type.getEnumConstants()).map(Object::toString).collect(Collectors.joining(","));
        }
        return (Boolean) read(option, "isList") ? "[]" + name : name;
    }

    private static Object read(ConfigOption<?> option, String name) throws Exception {
        Field field = ConfigOption.class.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(option);
    }

    private static String text(Object value) {
        if (value instanceof Duration duration) {
            return duration.toMillis() + " ms";
        }
        // A default that names a folder is this machine's, not Flink's.
        return value == null || value.toString().startsWith("/") ? "" : value.toString();
    }
}
