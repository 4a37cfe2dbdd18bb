import { render } from "preact";
import { addressBar, gamesStorage } from "./address-bar.js";
import { EngineClient } from "./engine/client.js";
import { Page } from "./page.js";
import { App } from "./parts/app.js";

const ROOMY = matchMedia("(min-width: 600px), (orientation: landscape) and (min-width: 500px)");

let isDue = false;

/** Once for all the changes of one event. */
function redraw(): void {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    const layout = page.state.layout ?? (ROOMY.matches ? "across" : "upright");
    render(<App page={page} engine={engine} layout={layout} />, document.getElementById("app") ?? document.body);
  });
}

const page = new Page(addressBar(), gamesStorage, redraw);
// This file's address names the version, and the worker's has to name the same.
const engine = new EngineClient(`worker.js${new URL(import.meta.url).search}`, redraw);

ROOMY.addEventListener("change", redraw);
addEventListener("click", (click) => page.taps.hear(click, page.state.view), { capture: true });
addEventListener("popstate", () => page.openAddress());
// Where this is refused, the page still works while it is online.
addEventListener("load", () => navigator.serviceWorker?.register("service-worker.js").catch(() => {}));
page.openAddress();
