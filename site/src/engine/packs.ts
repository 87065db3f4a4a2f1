// What the engine loads only once a call needs it: the explanations in English, those in Chinese with the error catalogue,
// the templates of an export, and the time zones.
import english from "../../../bin/english.json?url";
import messages from "../../../bin/messages.json?url";
import templates from "../../../bin/templates.json?url";
import zones from "../../../bin/zones.json?url";

const addresses: Record<string, string> = { english, messages, templates, zones };

/** Blocks the engine's worker, never the page, since a call cannot be suspended halfway. */
export function downloadPack(name: string): string | null {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", addresses[name] ?? "", false);
    request.send();
    return request.status === 200 ? request.responseText : null;
  } catch {
    return null;
  }
}
