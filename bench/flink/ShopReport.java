import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.ifThenElse;
import static org.apache.flink.table.api.Expressions.lit;

import java.time.Duration;
import java.util.Objects;
import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.Tumble;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/**
 * The pasted file: 200 lines, as such jobs are written. It parses text lines into a POJO, assigns timestamps,
 * aggregates in windows with the Table API, and ranks the results in SQL.
 */
public class ShopReport {

    private static final String SEPARATOR = ",";
    private static final int LARGE_ORDER = 50;
    private static final int WINDOW_SECONDS = 10;

    public static void main(String[] args) throws Exception {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
        env.setParallelism(1);
        env.getConfig().setAutoWatermarkInterval(200L);

        EnvironmentSettings settings = EnvironmentSettings.newInstance()
                .inStreamingMode()
                .build();
        StreamTableEnvironment tEnv = StreamTableEnvironment.create(env, settings);

        // shop, product, quantity, price in cents, time in seconds
        DataStream<String> lines = env.fromElements(
                "north,tea,3,450,1700000001",
                "north,milk,1,120,1700000002",
                "# a comment",
                "north,rice,60,200,1700000004",
                "north,tea,2,450,1700000011",
                "north,salt,0,90,1700000012",
                "north,milk,8,120,1700000015",
                "",
                "north,rice,5,200,1700000021",
                "north,tea,70,430,1700000023",
                "north,salt,4,90,1700000028",
                "north,milk,2,120,1700000033",
                "north,tea,1,450,1700000036");

        DataStream<Sale> sales = lines
                .filter(new HasData())
                .map(new ParseSale())
                .filter(sale -> sale.getQuantity() > 0)
                .assignTimestampsAndWatermarks(WatermarkStrategy
                        .<Sale>forBoundedOutOfOrderness(Duration.ofSeconds(2))
                        .withTimestampAssigner(new SerializableTimestampAssigner<Sale>() {
                            @Override
                            public long extractTimestamp(Sale sale, long previous) {
                                return sale.getSeconds() * 1000L;
                            }
                        }));

        Table table = tEnv.fromDataStream(sales, Schema.newBuilder()
                .columnByMetadata("sold", DataTypes.TIMESTAMP_LTZ(3), "rowtime")
                .watermark("sold", "SOURCE_WATERMARK()")
                .build());

        Table priced = table.select(
                $("shop").upperCase().as("shop"),
                $("product"),
                $("quantity").times($("cents")).as("revenue"),
                ifThenElse($("quantity").isGreaterOrEqual(LARGE_ORDER), 1, 0).as("bulk"),
                $("sold"));

        Table windowed = priced
                .window(Tumble.over(lit(WINDOW_SECONDS).seconds()).on($("sold")).as("w"))
                .groupBy($("w"), $("shop"))
                .select(
                        $("shop"),
                        $("w").end().as("closed"),
                        $("revenue").sum().as("revenue"),
                        $("product").count().as("sales"),
                        $("bulk").sum().as("bulk"));
        tEnv.createTemporaryView("windowed", windowed);

        Table best = tEnv.sqlQuery(
                "SELECT shop, DATE_FORMAT(closed, 'HH:mm:ss') AS closed, revenue, sales, bulk, place "
                        + "FROM ("
                        + "  SELECT *, ROW_NUMBER() OVER (PARTITION BY shop ORDER BY revenue DESC) AS place"
                        + "  FROM windowed"
                        + ") WHERE place <= 2");

        tEnv.toChangelogStream(best).print();
        env.execute("shop report");
    }

    /** Passes over comments and blank lines. */
    public static class HasData implements FilterFunction<String> {
        @Override
        public boolean filter(String line) {
            return !line.trim().isEmpty() && !line.startsWith("#");
        }
    }

    /** Reads one line of the sales log. */
    public static class ParseSale implements MapFunction<String, Sale> {
        @Override
        public Sale map(String line) {
            String[] fields = line.split(SEPARATOR);
            if (fields.length != 5) {
                throw new IllegalArgumentException("Expected five fields: " + line);
            }
            Sale sale = new Sale();
            sale.setShop(fields[0].trim());
            sale.setProduct(fields[1].trim());
            sale.setQuantity(Integer.parseInt(fields[2].trim()));
            sale.setCents(Integer.parseInt(fields[3].trim()));
            sale.setSeconds(Long.parseLong(fields[4].trim()));
            return sale;
        }
    }

    /** One line of the sales log. */
    public static class Sale {
        private String shop;
        private String product;
        private int quantity;
        private int cents;
        private long seconds;

        public Sale() {}

        public String getShop() {
            return shop;
        }

        public void setShop(String shop) {
            this.shop = shop;
        }

        public String getProduct() {
            return product;
        }

        public void setProduct(String product) {
            this.product = product;
        }

        public int getQuantity() {
            return quantity;
        }

        public void setQuantity(int quantity) {
            this.quantity = quantity;
        }

        public int getCents() {
            return cents;
        }

        public void setCents(int cents) {
            this.cents = cents;
        }

        public long getSeconds() {
            return seconds;
        }

        public void setSeconds(long seconds) {
            this.seconds = seconds;
        }

        @Override
        public boolean equals(Object other) {
            if (!(other instanceof Sale)) {
                return false;
            }
            Sale sale = (Sale) other;
            return seconds == sale.seconds && Objects.equals(shop, sale.shop) && Objects.equals(product, sale.product);
        }

        @Override
        public int hashCode() {
            return Objects.hash(shop, product, seconds);
        }

        @Override
        public String toString() {
            return "Sale{shop=" + shop
                    + ", product=" + product
                    + ", quantity=" + quantity + "}";
        }
    }
}
