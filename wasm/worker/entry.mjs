// The Worker's entry point. Each request starts a Go instance, and all those of an isolate share its 128 MB. So runs take
// turns here, where one that waits holds only its body, and a slow client never holds an instance.
import go from "./build/worker.mjs";

// The first two repeat package server's figures.
const maxRunBytes = 256 << 10;
const longestWait = 10_000;
// A request that Cloudflare ends, as for its CPU time, cannot give its turn back.
const longestTurn = 35_000;

let takenUntil = 0;

/** Reads a body, but only as much of a large one as it takes to refuse it. */
async function readBody(request) {
  const chunks = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxRunBytes) break;
  }
  return new Blob(chunks);
}

function busy() {
  const error = { code: "busy", message: "The server is busy with other runs. Try again in a moment." };
  return Response.json({ error }, { status: 503, headers: { "Access-Control-Allow-Origin": "*", "Cache-Control": "no-store" } });
}

async function run(request, env, context) {
  const body = await readBody(request);
  const patience = Date.now() + longestWait;
  // One request may not await a promise of another's, so it looks again instead.
  while (Date.now() < takenUntil) {
    if (Date.now() > patience) return busy();
    await scheduler.wait(20);
  }
  takenUntil = Date.now() + longestTurn;
  try {
    const response = await go.fetch(new Request(request, { body }), env, context);
    return new Response(await response.arrayBuffer(), response);
  } finally {
    takenUntil = 0;
  }
}

export default {
  fetch(request, env, context) {
    // Of the routes that take a body, only saving a link is known to be light.
    const mayRun = request.method === "POST" && new URL(request.url).pathname !== "/api/links";
    return mayRun ? run(request, env, context) : go.fetch(request, env, context);
  },
};
