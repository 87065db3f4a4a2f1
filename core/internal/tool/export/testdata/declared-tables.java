String orders = "CREATE TABLE orders (id BIGINT, tags ARRAY<STRING>, price DECIMAL(10, 2),"
    + " ts TIMESTAMP(3) METADATA FROM 'timestamp', twice AS price * 2, WATERMARK FOR ts AS ts - INTERVAL '1' SECOND)"
    + " WITH ('connector' = 'kafka', 'topic' = 'orders', 'properties.bootstrap.servers' = 'kafka:9092', 'properties.group.id' = 'g', 'format' = 'json')";
tEnv.executeSql(orders);
tEnv.executeSql("CREATE TABLE totals (ends TIMESTAMP(3), total DECIMAL(38, 2), tags INT) WITH ('connector' = 'print')");
tEnv.executeSql("INSERT INTO totals SELECT window_end, SUM(twice), MAX(CARDINALITY(tags))"
    + " FROM TABLE(TUMBLE(TABLE orders, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end");
