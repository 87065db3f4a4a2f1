// The manual's only script of its own: the reader's theme and language, and the catalogue's filter.
// Their controls stay hidden without it.
import { lasting } from "../state/storage.ts";
import { switchTheme, theme } from "../state/theme.ts";
import "../styles/manual.css";

theme.subscribe((chosen) => {
  if (!chosen) return;
  for (const block of document.querySelectorAll<HTMLElement>("pre.tableplay")) block.dataset.theme = chosen;
  for (const embed of document.querySelectorAll("table-play")) embed.setAttribute("theme", chosen);
});

const language = lasting.read("language");
if (language) for (const block of document.querySelectorAll<HTMLElement>("pre.tableplay")) block.dataset.uiLang ??= language;

const themeButton = document.querySelector("#theme");
themeButton?.removeAttribute("hidden");
themeButton?.addEventListener("click", switchTheme);

const filter = document.querySelector<HTMLInputElement>("main input[type=search]");
filter?.removeAttribute("hidden");
filter?.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const entry of document.querySelectorAll<HTMLElement>(".entries li"))
    entry.hidden = !words.every((word) => entry.textContent.toLowerCase().includes(word));
});
