import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** Its source and the rest need a slot each, so with one slot to a task manager its records cross from one to the other. */
public class Totals {
    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        StreamTableEnvironment tEnv = StreamTableEnvironment.create(env);
        DataStream<String> lines = env.socketTextStream("localhost", 9999);
        DataStream<Tuple2<String, Long>> orders = lines
                .map(line -> Tuple2.of(line.split(",")[0], Long.parseLong(line.split(",")[1])))
                .returns(Types.TUPLE(Types.STRING, Types.LONG))
                .slotSharingGroup("second");
        tEnv.createTemporaryView("orders", tEnv.fromDataStream(orders).as("buyer", "amount"));
        Table totals = tEnv.sqlQuery("SELECT buyer, SUM(amount) AS total FROM orders GROUP BY buyer");
        tEnv.toChangelogStream(totals).print();
        env.execute("totals");
    }
}
