-- Orders are cleaned into a topic, counted by the minute into a database, and looked up from there.
SET 'execution.checkpointing.interval' = '10 s';
SET table.local-time-zone=Asia/Shanghai;

CREATE TABLE orders (
  product STRING, amount INT, ts TIMESTAMP(3), tags ARRAY<STRING>,
  sent TIMESTAMP_LTZ(3) METADATA FROM 'timestamp' VIRTUAL
) WITH ('connector' = 'kafka', 'topic' = 'orders', 'properties.bootstrap.servers' = 'localhost:9092',
  'scan.startup.mode' = 'earliest-offset', 'format' = 'json');
CREATE TABLE cleaned (product STRING, amount INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '5' SECOND)
WITH ('connector' = 'kafka', 'topic' = 'cleaned', 'properties.bootstrap.servers' = 'localhost:9092',
  'scan.startup.mode' = 'earliest-offset', 'format' = 'json');
CREATE TABLE totals (product STRING, total INT, PRIMARY KEY (product) NOT ENFORCED)
WITH ('connector' = 'jdbc', 'url' = 'jdbc:mysql://localhost:3306/shop', 'table-name' = 'totals');
CREATE TABLE latest (product STRING, amount INT, PRIMARY KEY (product) NOT ENFORCED)
WITH ('connector' = 'upsert-kafka', 'topic' = 'latest', 'properties.bootstrap.servers' = 'localhost:9092',
  'key.format' = 'json', 'value.format' = 'json');

INSERT INTO cleaned SELECT UPPER(product), amount, ts FROM orders WHERE sent IS NOT NULL;
BEGIN STATEMENT SET;
INSERT INTO totals SELECT product, SUM(amount) FROM cleaned GROUP BY product;
INSERT INTO latest SELECT product, amount FROM cleaned;
END;

SELECT window_start, COUNT(*) AS orders FROM TABLE(TUMBLE(TABLE cleaned, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end;
SELECT * FROM latest;
SELECT o.product, o.amount, t.total
FROM (SELECT *, PROCTIME() AS now FROM cleaned) o JOIN totals FOR SYSTEM_TIME AS OF o.now t ON o.product = t.product
