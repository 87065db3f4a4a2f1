package sample;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;

/** Runs job.sql a statement at a time, and waits for each. It does what only the SQL client would: SET, RESET and BEGIN STATEMENT SET. */
public final class Script {
    private static final String COMMENT = "--[^\\n]*+|//[^\\n]*+|/\\*.*?\\*/";
    private static final Pattern STATEMENT = Pattern.compile("(?s)(?:\\s|" + COMMENT + ")*+((?:'[^']*+'|`[^`]*+`|" + COMMENT + "|[^;])*+);?");
    private static final Pattern SET = Pattern.compile("(?is)SET '([^']*)' = '(.*)'");
    private static final Pattern RESET = Pattern.compile("(?is)RESET(?: '([^']*)')?");
    private static final Pattern OPENS_SET = Pattern.compile("(?is)BEGIN\\s+STATEMENT\\s+SET|[^']*\\bSTATEMENT\\s+SET\\s+BEGIN\\b.*");
    private static final Pattern QUERY = Pattern.compile("(?is)[(\\s]*(SELECT|WITH|VALUES|TABLE)\\b.*");
    private static final Pattern WRITES = Pattern.compile("(?is)(INSERT|UPSERT|EXECUTE|CREATE|REPLACE)\\b.*");

    private Script() {}

    public static void main(String[] args) throws Exception {
        String script = new String(Script.class.getResourceAsStream("/job.sql").readAllBytes(), StandardCharsets.UTF_8);
        Configuration initial = SampleData.configuration();
        initial.setString("execution.runtime-mode", "@MODE@");
        TableEnvironment tEnv = TableEnvironment.create(initial);
        Results.script = tEnv;
        Configuration options = tEnv.getConfig().getConfiguration();
        for (String statement : statements(script)) {
            Matcher set = SET.matcher(statement);
            Matcher reset = RESET.matcher(statement);
            if (set.matches()) {
                options.setString(set.group(1), set.group(2).replace("''", "'"));
            } else if (reset.matches()) {
                for (String key : reset.group(1) == null ? List.copyOf(options.keySet()) : List.of(reset.group(1))) {
                    if (initial.containsKey(key)) {
                        options.setString(key, initial.getString(key, ""));
                    } else {
                        options.removeKey(key);
                    }
                }
            } else {
                TableResult result = tEnv.executeSql(statement);
                if (WRITES.matcher(statement).matches() || result.getResultKind() == ResultKind.SUCCESS) {
                    result.await();
                } else if (QUERY.matcher(statement).matches()) {
                    Results.onQuery.accept(result);
                } else {
                    result.print();
                }
            }
        }
    }

    /** Cuts the script at its semicolons. Either spelling of a statement set becomes one statement. */
    private static List<String> statements(String script) {
        List<String> statements = new ArrayList<>();
        String set = null;
        for (Matcher found = STATEMENT.matcher(script); found.find(); ) {
            String text = found.group(1).strip();
            if (text.isEmpty()) {
                continue;
            }
            if (set == null && OPENS_SET.matcher(text).matches()) {
                set = text.toUpperCase().startsWith("BEGIN") ? "EXECUTE STATEMENT SET BEGIN\n" : text + "\n;\n";
            } else if (set == null) {
                statements.add(text);
            } else if (!text.matches("(?is)END\\b.*")) {
                set += text + "\n;\n";
            } else {
                if (set.contains(";")) {
                    statements.add(set + "END");
                }
                set = null;
            }
        }
        return statements;
    }
}
