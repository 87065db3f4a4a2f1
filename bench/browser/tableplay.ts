// The engine as the page's worker starts and calls it.
import type { Answer, Request } from "../../site/src/engine/api.ts";

declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare const tableplay: (method: string, request: string, ...data: Uint8Array[]) => string;

export interface Engine {
  run(request: Request, ...data: string[]): Answer;
  /** WebAssembly memory never shrinks, so this is its peak. */
  memoryBytes(): number;
}

/** Tries a buffer of one byte a character first, which for ASCII spares the encoder a pass and a copy. */
function utf8(text: string): Uint8Array {
  const [encoder, bytes] = [new TextEncoder(), new Uint8Array(text.length)];
  return encoder.encodeInto(text, bytes).read === text.length ? bytes : encoder.encode(text);
}

function downloadPack(name: string): string {
  const request = new XMLHttpRequest();
  request.open("GET", `/bin/${name}.json`, false);
  request.send();
  return request.responseText;
}

export async function startTableplay(): Promise<Engine> {
  Object.assign(globalThis, { tableplayPack: downloadPack });
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch("/bin/engine.wasm"), go.importObject);
  void go.run(instance);
  return {
    run(request, ...data) {
      const bytes = data.map(utf8);
      return JSON.parse(tableplay("run", JSON.stringify(request), ...bytes)) as Answer;
    },
    memoryBytes: () => (instance.exports.mem as WebAssembly.Memory).buffer.byteLength,
  };
}

const declarations = `
DataStream<Tuple3<String, Integer, Long>> stream = env.addSource(new OrderSource());
DataStream<Tuple2<String, String>> homes = env.addSource(new PeopleSource());
tEnv.createTemporaryView("orders", tEnv.fromDataStream(stream).as("buyer", "amount", "ts"));
tEnv.createTemporaryView("people", tEnv.fromDataStream(homes).as("name", "city"));
tEnv.createTemporaryView("timed", tEnv.fromDataStream(stream, Schema.newBuilder()
    .columnByExpression("rt", "TO_TIMESTAMP_LTZ(f2, 3)").watermark("rt", "rt - INTERVAL '1' SECOND").build())
    .as("buyer", "amount", "ts", "rt"));
`;

/** Runs a query over CSV files of orders and of people, with the request that the page sends for large data. */
export function query(engine: Engine, sql: string, ...data: string[]): Answer {
  const program = `${declarations}Table result = tEnv.sqlQuery(${JSON.stringify(sql)});`;
  const streams = data.map((_, i) => ({ name: i === 0 ? "stream" : "homes", text: "", attachment: i + 1 }));
  const answer = engine.run({ program, release: "2.2", streams, maxRows: 10_000, detail: true, skipFixes: true }, ...data);
  if (answer.outcome !== "ran") throw new Error(`${sql}: ${JSON.stringify(answer.diagnostics)}`);
  return answer;
}
