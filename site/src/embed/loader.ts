// embed.js: defines <table-play>, and upgrades marked code blocks to it. Each embed is a frame, so that the host's
// styles and ours never meet. One more frame, hidden, holds the engine that they all share.
import { blockText } from "./blockText.ts";
import type { EmbedOptions, FromEmbed, ToEmbed } from "./messages.ts";

const site = new URL(".", (document.currentScript as HTMLScriptElement).src);
const optionNames = ["panes", "readonly", "theme", "lang", "release", "syntax", "link"] as const;
const markedBlocks = "pre.tableplay, pre[data-tableplay], pre:has(> code.tableplay), div.tableplay:has(pre), code.tableplay";

function newFrame(query: string, onMessage: (message: FromEmbed) => void, signal?: AbortSignal): HTMLIFrameElement {
  const frame = document.createElement("iframe");
  frame.src = new URL(`embed.html?${query}`, site).href;
  const listen = (event: MessageEvent<FromEmbed>) => {
    if (event.origin === site.origin && event.source === frame.contentWindow) onMessage(event.data);
  };
  addEventListener("message", listen, { signal });
  return frame;
}

function post(frame: HTMLIFrameElement, message: ToEmbed, port: MessagePort): void {
  frame.contentWindow?.postMessage(message, site.origin, [port]);
}

let engine: { frame: HTMLIFrameElement; ready: Promise<void> } | undefined;

/** Returns a port to the page's one engine, starting it on first use. */
function connect(): MessagePort {
  if (!engine?.frame.isConnected) {
    let announce: () => void;
    const ready = new Promise<void>((resolve) => (announce = resolve));
    engine = { frame: newFrame("role=engine", () => announce()), ready };
    engine.frame.style.setProperty("display", "none", "important");
    document.body.append(engine.frame);
  }
  const { frame, ready } = engine;
  const channel = new MessageChannel();
  void ready.then(() => post(frame, { type: "serve" }, channel.port1));
  return channel.port2;
}

class TablePlay extends HTMLElement {
  static observedAttributes = ["theme", "lang"];
  private readonly root = this.attachShadow({ mode: "open" });
  private frame?: HTMLIFrameElement;
  private life?: AbortController;

  connectedCallback(): void {
    // The code stays on show until the frame has drawn itself, and for good if the frame never loads.
    const box = document.createElement("div");
    box.append(document.createElement("slot"));
    this.root.replaceChildren(box);
    this.style.display ||= "block";
    this.life = new AbortController();
    const { signal } = this.life;
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      this.open(box, signal);
    });
    observer.observe(this);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  disconnectedCallback(): void {
    this.life?.abort();
    this.frame = undefined;
  }

  attributeChangedCallback(): void {
    this.frame?.contentWindow?.postMessage({ type: "restyle", options: this.options() } satisfies ToEmbed, site.origin);
  }

  private options(): EmbedOptions {
    const options: EmbedOptions = {};
    for (const name of optionNames) options[name] = this.getAttribute(name) ?? undefined;
    return options;
  }

  private open(code: HTMLElement, signal: AbortSignal): void {
    const onMessage = (message: FromEmbed) => {
      if (message.type === "ready") return post(frame, this.contents(), connect());
      code.hidden = true;
      frame.style.height = `${Number(message.height)}px`;
    };
    const frame = newFrame("role=view", onMessage, signal);
    frame.title = this.title || "tableplay";
    frame.style.cssText = "display:block;width:100%;height:0;border:0;border-radius:12px";
    this.root.append(frame);
    this.frame = frame;
  }

  private contents(): ToEmbed {
    const streams = Array.from(this.querySelectorAll<HTMLElement>("[data-stream]"), (block) => ({
      name: block.dataset.stream ?? "",
      text: blockText([block]),
    }));
    // Line numbers in a table have a block of their own, before the code.
    const blocks = [...this.querySelectorAll("pre:not([data-stream]), :scope > code:not([data-stream])")];
    const program = blocks.length > 0 ? blocks.slice(-1) : [...this.childNodes].filter((node) => node instanceof Text);
    return { type: "show", options: this.options(), program: blockText(program), streams };
  }
}

function upgrade(): void {
  for (const block of document.querySelectorAll<HTMLElement>(markedBlocks)) {
    if (block.closest("table-play")) continue;
    const embed = document.createElement("table-play");
    const marks = { ...block.querySelector("code")?.dataset, ...block.dataset };
    marks.syntax ??= ["scala", "sql"].find(
      (name) => marks.lang === name || block.matches(`.language-${name}, :has(.language-${name})`),
    );
    // Highlighters put the code's language in data-lang, so the reader's language has a longer name here.
    marks.lang = marks.uiLang;
    for (const name of optionNames) {
      const value = marks[name];
      if (value !== undefined) embed.setAttribute(name, value);
    }
    block.replaceWith(embed);
    embed.append(block);
  }
}

if (!customElements.get("table-play")) {
  customElements.define("table-play", TablePlay);
  upgrade();
  // Blocks also arrive later: while the page is parsed, and when a single-page site navigates.
  new MutationObserver(upgrade).observe(document.documentElement, { childList: true, subtree: true });
}
