// A hundred test cases of one script: with "tableplay test", and exported, on one warm Flink.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { against, type Line, median } from "./report.ts";

const script = `CREATE TABLE orders (buyer STRING, amount DECIMAL(10, 2), status STRING) WITH (
  'connector' = 'kafka', 'topic' = 'orders', 'format' = 'json',
  'properties.bootstrap.servers' = 'localhost:9092', 'properties.group.id' = 'totals'
);
CREATE TABLE totals (buyer STRING, total DECIMAL(12, 2), PRIMARY KEY (buyer) NOT ENFORCED) WITH (
  'connector' = 'jdbc', 'url' = 'jdbc:postgresql://localhost/shop', 'table-name' = 'totals'
);
INSERT INTO totals SELECT buyer, SUM(amount) FROM orders WHERE status = 'paid' GROUP BY buyer;
`;

const [folder, tableplay] = ["dist/cases", "../bin/tableplay"];
const count = Number(process.env.TEST_CASES ?? 100);
/** Flink runs these first, and they are not counted. */
const warmUp = 5;

/** Writes a case of ten orders. Its expected totals are worked out here, by neither engine. */
function writeCase(name: string, seed: number): void {
  const orders = Array.from({ length: 10 }, (_, i) => ({
    buyer: `buyer ${(seed + i * i) % 4}`,
    amount: ((seed * 31 + i * 17) % 400) / 4,
    status: (seed + i) % 5 ? "paid" : "cancelled",
  }));
  const totals = new Map<string, number>();
  for (const { buyer, amount, status } of orders) if (status === "paid") totals.set(buyer, (totals.get(buyer) ?? 0) + amount);
  const path = `${folder}/totals.tests/${name}`;
  mkdirSync(path, { recursive: true });
  writeFileSync(`${path}/orders.jsonl`, orders.map((order) => `${JSON.stringify(order)}\n`).join(""));
  writeFileSync(`${path}/totals.expected.csv`, `buyer,total\n${[...totals].join("\n")}\n`);
}

/** The time of the counted cases alone, as JUnit reports it: without Maven, the compiler and the JVM's start. */
function onWarmFlink(): number | undefined {
  for (let i = 0; i < warmUp; i++) writeCase(`a-warm-up-${i}`, count + i);
  execFileSync(tableplay, ["export", `${folder}/totals.sql`, `${folder}/project`], { stdio: "pipe" });
  try {
    execFileSync("mvn", ["--batch-mode", "--quiet", "test"], { cwd: `${folder}/project`, stdio: "pipe" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    console.error("Flink is left out: there is no Maven.");
    return undefined;
  }
  const report = readFileSync(`${folder}/project/target/surefire-reports/TEST-sample.CasesTest.xml`, "utf8");
  const seconds = Array.from(report.matchAll(/<testcase name="[^"]*case-\d+"[^>]* time="([\d.]+)"/g), ([, time]) => Number(time));
  if (seconds.length !== count || report.includes("<skipped")) throw new Error(`Flink did not run all ${count} cases.`);
  return 1000 * seconds.reduce((sum, time) => sum + time, 0);
}

export async function* testCases(): AsyncGenerator<Line> {
  rmSync(folder, { recursive: true, force: true });
  for (let i = 0; i < count; i++) writeCase(`case-${i}`, i);
  writeFileSync(`${folder}/totals.sql`, script);
  // A shell starts the runs, since forking this large process would be a good part of one. A case that fails ends them.
  const runs = 10;
  const times = Array.from({ length: 5 }, () => {
    const began = performance.now();
    execFileSync("sh", ["-ec", `for i in $(seq ${runs}); do ${tableplay} test ${folder}; done`], { stdio: "ignore" });
    return (performance.now() - began) / runs;
  });
  yield against(`\`tableplay test\`, ${count} cases`, median(times), onWarmFlink(), "one warm Flink", 200);
}
