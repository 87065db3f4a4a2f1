public static class Click {
    public String user;
    public long ts;

    public Click() {}

    public Click(String user, long ts) {
        this.user = user;
        this.ts = ts;
    }
}
// The third click is late.
DataStream<Click> clicks = env.fromData(new Click("ann", 1000), new Click("bob", 12000), new Click("ann", 2000))
    .assignTimestampsAndWatermarks(WatermarkStrategy.<Click>forMonotonousTimestamps().withTimestampAssigner((c, t) -> c.ts));
Table result = tEnv.fromDataStream(clicks, $("user"), $("ts").rowtime())
    .window(Tumble.over(lit(10).seconds()).on($("ts")).as("w"))
    .groupBy($("w"), $("user"))
    .select($("user"), $("user").count().as("n"));
result.execute().print();
