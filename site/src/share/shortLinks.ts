// The optional server that keeps short links. A static host has none, and then the page offers none.

export async function shortLinksOffered(): Promise<boolean> {
  try {
    const response = await fetch("api/health", { signal: AbortSignal.timeout(4000) });
    return ((await response.json()) as { links?: unknown }).links === true;
  } catch {
    return false;
  }
}

/** Stores a link, and returns its short address. `outcome` is the text of its preview. */
export async function shorten(fragment: string, outcome: string): Promise<string> {
  const response = await fetch("api/links", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ fragment, outcome: outcome.slice(0, 300) }),
    signal: AbortSignal.timeout(15_000),
  });
  const answer = (await response.json().catch(() => ({}))) as { id?: string; error?: { message: string } };
  if (!response.ok || !answer.id) throw new Error(answer.error?.message ?? `HTTP ${response.status}`);
  return new URL(`s/${encodeURIComponent(answer.id)}`, location.href).href;
}
