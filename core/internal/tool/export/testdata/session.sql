Flink SQL> CREATE TABLE ticks (n INT, half AS n / 2)
> WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '4');
[INFO] Execute statement succeeded.

Flink SQL> CREATE TABLE shown (half INT, total INT) WITH ('connector' = 'print');
[INFO] Execute statement succeeded.

Flink SQL> EXECUTE STATEMENT SET BEGIN
> INSERT INTO shown SELECT half, SUM(n) FROM ticks GROUP BY half;
> END;

Flink SQL> QUIT;
