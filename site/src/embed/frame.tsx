// The entry point of embed.html. It is a view that embed.js fills, the engine that such views share, or a plain
// iframe that takes its program from its own address.
import { render } from "preact";
import { call, connectEngine } from "../engine/client.ts";
import { RelayClient, startRelay } from "../engine/relay.ts";
import { sandboxed } from "../engine/spawn.ts";
import { Supervisor } from "../engine/supervisor.ts";
import { asLanguage } from "../languages.ts";
import { openLink } from "../state/address.ts";
import { openFresh } from "../state/examples.ts";
import { position } from "../state/job.ts";
import { held, latest, portableState, startRunning } from "../state/run.ts";
import { language, languageOf, t } from "../state/settings.ts";
import { theme, themeOf } from "../state/theme.ts";
import { embedded, panes, readOnly, tab } from "../state/view.ts";
import "../styles/playground.css";
import { CopyButton } from "../ui/CopyButton.tsx";
import { Icon } from "../ui/Icon.tsx";
import { useAsync } from "../ui/useAsync.ts";
import { ReleaseSwitch } from "../views/Header.tsx";
import { Notice, Panes } from "../views/Playground.tsx";
import type { EmbedOptions, FromEmbed, ToEmbed } from "./messages.ts";

function WayOut({ address }: { address: string }) {
  // A sandbox may forbid opening a tab, and does not tell.
  if (sandboxed)
    return (
      <div class="push">
        <CopyButton label={t("Copy a link to the playground", "复制演练场链接")} text={address} />
      </div>
    );
  return (
    <a class="push button quiet" href={address} target="_blank" rel="noopener">
      {t("Open in playground", "在演练场中打开")}
      <Icon name="external" />
    </a>
  );
}

/** A sandbox stops a form before its submit event. Ours go nowhere, so they only need the event. */
function submitByHand(event: MouseEvent): void {
  const form = event.target instanceof Element ? event.target.closest<HTMLButtonElement>("button[type=submit]")?.form : null;
  if (!form) return;
  event.preventDefault();
  if (form.reportValidity()) form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true }));
}

function Embed() {
  const link = useAsync(
    async () => latest.value && call("encodeLink", (await call("blankSecrets", await portableState())).blanked),
    [latest.value, position.value, tab.value],
  ).value;
  return (
    <>
      <Notice />
      <Panes />
      <footer class="embed-foot row">
        {!readOnly.value && <ReleaseSwitch />}
        <WayOut address={new URL(`./#${link?.fragment ?? ""}`, location.href).href} />
      </footer>
    </>
  );
}

function restyle(options: EmbedOptions): void {
  theme.value = themeOf(options.theme);
  language.value = languageOf(options.lang ?? navigator.language);
}

function show(options: EmbedOptions): void {
  restyle(options);
  embedded.value = true;
  if (sandboxed) addEventListener("click", submitByHand);
  readOnly.value = options.readonly !== undefined && options.readonly !== "false";
  const wanted = panes.value.filter((pane) => options.panes?.split(/[\s,]+/).includes(pane));
  if (wanted.length > 0) panes.value = wanted;
  held.value = true;
  startRunning();
  render(<Embed />, document.body);
}

/** Any page may embed us, but only the page that did is heard, and only while its origin stays the same. */
function listenToHost(handle: (message: ToEmbed, port: MessagePort | undefined, origin: string) => void): void {
  let host: string | undefined;
  addEventListener("message", ({ source, origin, data, ports }: MessageEvent<ToEmbed | null>) => {
    if (source !== parent || origin !== (host ??= origin) || !data) return;
    handle(data, ports[0], origin);
  });
  // This says nothing about the user, so it may go to a host whose origin is not yet known.
  parent.postMessage({ type: "ready" } satisfies FromEmbed, "*");
}

function reportHeight(origin: string): void {
  const report = () =>
    parent.postMessage(
      { type: "height", height: Math.ceil(document.body.getBoundingClientRect().height) } satisfies FromEmbed,
      origin === "null" ? "*" : origin,
    );
  new ResizeObserver(report).observe(document.body);
  report();
}

const { role, ...query } = Object.fromEntries(new URLSearchParams(location.search));

if (role === "engine") {
  const serve = startRelay();
  listenToHost((message, port) => message.type === "serve" && port && serve(port));
} else if (role === "view") {
  listenToHost((message, port, origin) => {
    if (message.type === "restyle") restyle(message.options);
    if (message.type !== "show" || !port) return;
    const { options, program, streams } = message;
    connectEngine((progress) => new RelayClient(port, progress));
    show(options);
    if (options.link) void openLink(options.link.replace(/^[^#]*#/, ""));
    else
      openFresh({
        program: program.trimEnd(),
        streams: streams.map(({ name, text }) => ({ name, text: text.trimEnd() })),
        release: options.release,
        language: asLanguage(options.syntax),
      });
    reportHeight(origin);
  });
} else {
  connectEngine((progress) => new Supervisor(progress));
  show(query);
  void openLink(location.hash);
}
