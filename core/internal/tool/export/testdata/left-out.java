StreamTableEnvironment tableEnv = ...; // made elsewhere
DataStream<Tuple2<Long, String>> words = ...
DataStream<Tuple2<Long, String>> clicks;
Table result = tableEnv.fromDataStream(words, $("id"), $("word")).select($("word"));
result.execute().print();
tableEnv.fromDataStream(clicks).execute().print();
