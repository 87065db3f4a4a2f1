/** Has the whole site stored for offline use. `root` is the way from the page to the site's folder. */
export function keepOffline(root: string): void {
  if (!import.meta.env.PROD || origin === "null" || !("serviceWorker" in navigator)) return;
  // A browser that forbids service workers still has the whole page, online.
  navigator.serviceWorker.register(`${root}offline.js`).catch(() => undefined);
}
