// The entry point of index.html.
import { computed, effect } from "@preact/signals";
import { render } from "preact";
import { connectEngine, loaded } from "./engine/client.ts";
import { earlyEngine } from "./engine/early.ts";
import { keepOffline } from "./offline/register.ts";
import { openFromAddress } from "./state/address.ts";
import { startSaving } from "./state/drafts.ts";
import { answerTheOpening } from "./state/opening.ts";
import { held, startRunning } from "./state/run.ts";
import "./styles/playground.css";
import { Playground } from "./views/Playground.tsx";

connectEngine(earlyEngine);
// Nothing runs until the address has said what to open.
held.value = true;
startSaving();
startRunning();
void openFromAddress();
answerTheOpening();
render(<Playground />, document.body);

// The offline copy is made after the engine has loaded, so that the two downloads do not compete.
const engineLoaded = computed(() => loaded.value >= 1);
effect(() => {
  if (engineLoaded.value) keepOffline("./");
});
