Table buyers = tableEnv.fromDataStream(orders, $("user"), $("amount"));
Table result = tableEnv.fromDataStream(orders).select($("user"));
result.execute().print();
