// The manual's only script of its own: the reader's theme and language, the filters, and the offline copy.
// Their controls stay hidden without it.
import { keepOffline } from "../offline/register.ts";
import { lasting } from "../state/storage.ts";
import { switchTheme, theme } from "../state/theme.ts";
import "../styles/manual.css";
import { startFilter } from "./filter.ts";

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

startFilter();

addEventListener("load", () => keepOffline("../"));
