import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.config.Lex;
import org.apache.flink.sql.parser.impl.FlinkSqlParserImpl;
import org.apache.flink.sql.parser.validate.FlinkSqlConformance;

/** Prints, for each line of a file, the class of the tree that Flink's parser makes of it, or "!" and its message. */
public class ParserVerdicts {
  public static void main(String[] args) throws Exception {
    var config = SqlParser.config().withParserFactory(FlinkSqlParserImpl.FACTORY).withConformance(FlinkSqlConformance.DEFAULT)
        .withLex(Lex.JAVA).withIdentifierMaxLength(256);
    for (String line : Files.readAllLines(Path.of(args[0]))) {
      try {
        SqlNode tree = SqlParser.create(line, config).parseStmtList().get(0);
        System.out.println(tree.getClass().getSimpleName());
      } catch (Exception | AssertionError e) {
        System.out.println("!" + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
      }
    }
  }
}
