// The manual's only script of its own: it gives the page and its embeds the theme chosen in the playground.
import { lasting } from "../state/storage.ts";
import "../styles/manual.css";

const theme = lasting.read("theme");
if (theme) {
  for (const element of [document.documentElement, ...document.querySelectorAll<HTMLElement>("pre.tableplay")])
    element.dataset.theme = theme;
}
