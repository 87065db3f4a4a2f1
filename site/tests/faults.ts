import type { Page } from "@playwright/test";

/**
 * Gives the worker faults that the real engine's limits rule out. It hangs on HANG, hangs on STALL when it compares
 * releases or makes a download, and overflows its stack on CRASH.
 */
export async function injectFaults(page: Page): Promise<void> {
  const faults = `let engine;
    Object.defineProperty(self, "tableplay", { set: (real) => (engine = real), get: () => (method, request, ...data) => {
      while (request.includes("HANG") || (["compare", "download"].includes(method) && request.includes("STALL")));
      if (request.includes("CRASH")) throw new RangeError("Maximum call stack size exceeded");
      return engine(method, request, ...data);
    } });`;
  await page.route("**/worker-*.js", async (route) =>
    route.fulfill({ contentType: "text/javascript", body: faults + (await (await route.fetch()).text()) }),
  );
}
