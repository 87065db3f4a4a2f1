tEnv.executeSql("CREATE TABLE prices (product STRING, price INT) WITH ('connector' = 'filesystem', 'path' = '/data/prices', 'format' = 'json')");
tEnv.executeSql("INSERT INTO prices VALUES ('tea', 3), ('cocoa', 5)").await();
Table result = tEnv.from("prices").select($("price").sum());
result.execute().print();
