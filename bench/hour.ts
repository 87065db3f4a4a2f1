// An hour of edits in one page and of the generator in another, with the memory of each along the way.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import { type Line, megabytes } from "./report.ts";

const minutes = Number(process.env.MINUTES ?? 60);

interface Memory {
  page: number;
  engine: number;
}

/** Lets the worker's WebAssembly memory be read from outside. */
export async function exposeEngineMemory(page: Page): Promise<void> {
  const spy = `{ const real = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...args) => (self.engine = await real(...args)); }`;
  await page.route("**/worker-*.js", async (route) =>
    route.fulfill({ contentType: "text/javascript", body: spy + (await (await route.fetch()).text()) }),
  );
}

async function memoryOf(page: Page): Promise<Memory> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  return { page: usedSize, engine: Number(await page.workers().at(-1)?.evaluate("engine.exports.mem.buffer.byteLength")) };
}

/** Types a statement with new names, six characters at a time, and deletes it again. */
async function editUntil(page: Page, time: number): Promise<void> {
  while (Date.now() < time) {
    const name = `t${Date.now() % 1e6}`;
    for (const piece of `\nTable ${name} = result.select($("name").as("${name}"));`.match(/.{1,6}/gs) ?? []) {
      await page.keyboard.insertText(piece);
      await sleep(400);
    }
    for (const key of ["Shift+Home", "Backspace", "Backspace"]) await page.keyboard.press(key);
  }
}

/** The undo histories fill in the first third, so that is where the comparison starts. */
export async function anHour(edited: Page, fed: Page): Promise<Line[]> {
  await fed.getByText("Feed it live").click();
  await fed.getByLabel("Records a second").fill("5");
  await fed.getByRole("button", { name: "Start the generator" }).click();
  await edited.getByRole("textbox", { name: "Program", exact: true }).press("ControlOrMeta+End");

  const began = Date.now();
  const memoryAfter = async (share: number) => {
    await editUntil(edited, began + share * minutes * 60_000);
    return [await memoryOf(edited), await memoryOf(fed)] as const;
  };
  const [early, late] = [await memoryAfter(1 / 3), await memoryAfter(1)];
  const spell = ({ page, engine }: Memory) => `page ${megabytes(page)}, engine ${megabytes(engine)}`;
  return ([0, 1] as const).map((i) => ({
    work: `${minutes} minutes of ${["edits", "the generator"][i]}`,
    ours: spell(late[i]),
    beside: `after a third: ${spell(early[i])}`,
    target: "no growth",
    met: late[i].page + late[i].engine <= 1.1 * (early[i].page + early[i].engine),
  }));
}
