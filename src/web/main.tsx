import { render } from "preact";
import { addressBar, browserStorage } from "./address-bar.js";
import { EngineClient } from "./engine/client.js";
import { Page } from "./page.js";
import { App } from "./parts/app.js";
import { GameStore } from "./store.js";

const ROOMY = matchMedia("(min-width: 600px), (orientation: landscape) and (min-width: 500px)");

let isDue = false;

/** Once for all the changes of one event. */
function redraw(): void {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    const layout = page.state.layout ?? (ROOMY.matches ? "across" : "upright");
    render(<App page={page} engine={engine} layout={layout} />, root);
  });
}

const storage = browserStorage();
const page = new Page(addressBar(storage), new GameStore(storage), redraw);
const root = document.getElementById("app") ?? document.body;
const engine = new EngineClient(root.dataset.worker ?? "", redraw);

ROOMY.addEventListener("change", redraw);
addEventListener("click", (click) => page.taps.hear(click, page.state.view), { capture: true });
addEventListener("popstate", () => page.openAddress());
// Where this is refused, the page still works while it is online.
addEventListener("load", () => navigator.serviceWorker?.register("service-worker.js").catch(() => {}));
page.openAddress();
