import static org.apache.flink.table.api.Expressions.$;

import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** The small job: three records through a group-by. */
public class Totals {
    public static void main(String[] args) {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        StreamTableEnvironment tEnv = StreamTableEnvironment.create(env);
        DataStream<Tuple2<String, Integer>> orders = env.fromElements(Tuple2.of("ann", 3), Tuple2.of("bob", 1), Tuple2.of("ann", 4));
        Table totals = tEnv.fromDataStream(orders).as("name", "amount")
                .groupBy($("name"))
                .select($("name"), $("amount").sum().as("total"));
        totals.execute().print();
    }
}
