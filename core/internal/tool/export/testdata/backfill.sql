SET 'execution.runtime-mode' = 'batch';
CREATE TABLE usage_by_day (account STRING, gb INT, dt STRING) PARTITIONED BY (dt)
WITH ('connector' = 'filesystem', 'path' = '/data/usage', 'format' = 'csv');
INSERT INTO usage_by_day VALUES ('acme', 1, 'mon'), ('acme', 900, 'tue');
INSERT OVERWRITE usage_by_day PARTITION (dt = 'tue') VALUES ('acme', 2);
SELECT account, SUM(gb) AS gb FROM usage_by_day GROUP BY account;
