import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** A SQL script: its statements run one at a time, each insert is awaited, and the last statement is the answer. */
final class ScriptLanguage implements Language {
    private static final Pattern STATEMENT = Pattern.compile("(?s)(?:'[^']*'|`[^`]*`|--[^\\n]*|/\\*.*?\\*/|[^;])++");
    private static final Pattern LEADING_COMMENTS = Pattern.compile("\\A(?:\\s+|--[^\\n]*)*");
    private static final Pattern SET_OPENING = Pattern.compile("(?i)BEGIN\\s+STATEMENT\\s+SET|EXECUTE\\s+STATEMENT\\s+SET\\s+BEGIN");
    private static final Pattern SETTING = Pattern.compile("(?is)SET\\s+'([^']*)'\\s*=\\s*'([^']*)'\\s*");
    private static final Pattern RESET = Pattern.compile("(?is)RESET\\s+'([^']*)'\\s*");
    private static final Pattern BATCH = Pattern.compile("(?i)SET\\s+'execution.runtime-mode'\\s*=\\s*'batch'");
    private static final Pattern QUERY = Pattern.compile("(?is)(?:\\s|\\(|/\\*.*?\\*/)*(?:SELECT|WITH|VALUES|TABLE)\\b");
    private static final Pattern WRITE = Pattern.compile("(?is)(?:\\s|/\\*.*?\\*/)*(?:INSERT|EXECUTE)\\b");

    private final Map<String, String> files;
    private final boolean planOnly;
    private String script;
    private String lastPlan = "";

    ScriptLanguage(Map<String, String> files, boolean planOnly) {
        this.files = files;
        this.planOnly = planOnly;
    }

    /** Writes the script's data files into the folder, which every path in the script then lies in. */
    @Override
    public void compile(String program, Path folder) throws IOException {
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), file.getValue());
        }
        script = program.contains("-- compare: plan") ? program : program.replaceAll("('path'\\s*=\\s*')", "$1" + Matcher.quoteReplacement(folder + "/"));
    }

    @Override
    public Object build(ClassLoader loader, StreamExecutionEnvironment env, EnvironmentSettings settings) throws Exception {
        if (BATCH.matcher(script).find()) {
            env.setRuntimeMode(RuntimeExecutionMode.BATCH);
            settings = EnvironmentSettings.newInstance().inBatchMode().withClassLoader(loader).build();
        }
        TableEnvironment tEnv = StreamTableEnvironment.create(env, settings);
        Object answer = null;
        for (String statement : statements()) {
            lastPlan = "";
            answer = run(tEnv, statement);
        }
        return answer;
    }

    @Override
    public String lastPlan() {
        return lastPlan;
    }

    /** Returns a query's table, the rows of a statement such as SHOW, or null. */
    private Object run(TableEnvironment tEnv, String statement) throws Exception {
        Matcher setting = SETTING.matcher(statement);
        Matcher reset = RESET.matcher(statement);
        boolean writes = WRITE.matcher(statement).lookingAt();
        if (setting.matches()) {
            tEnv.getConfig().set(setting.group(1), setting.group(2));
        } else if (reset.matches()) {
            tEnv.getConfig().getConfiguration().removeKey(reset.group(1));
        } else if (QUERY.matcher(statement).lookingAt()) {
            return tEnv.sqlQuery(statement);
        } else if (writes && planOnly) {
            lastPlan = tEnv.explainSql(statement, ExplainDetail.CHANGELOG_MODE);
        } else {
            TableResult result = tEnv.executeSql(statement);
            result.await();
            return writes ? null : result;
        }
        return null;
    }

    /** Cuts the script at its semicolons. Either spelling of a statement set becomes one EXECUTE STATEMENT SET. */
    private List<String> statements() {
        List<String> statements = new ArrayList<>();
        StringBuilder set = null;
        for (Matcher found = STATEMENT.matcher(script); found.find(); ) {
            String text = LEADING_COMMENTS.matcher(found.group()).replaceFirst("");
            Matcher opening = SET_OPENING.matcher(text);
            if (opening.lookingAt()) {
                set = new StringBuilder("EXECUTE STATEMENT SET BEGIN\n");
                text = text.substring(opening.end()).strip();
            }
            if (text.isEmpty()) {
                continue;
            }
            if (set == null) {
                statements.add(text);
            } else if (text.strip().equalsIgnoreCase("END")) {
                statements.add(set + "END");
                set = null;
            } else {
                set.append(text).append(";\n");
            }
        }
        return statements;
    }
}
