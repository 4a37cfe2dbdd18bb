import { render } from "preact";
import { addressBar, browserStorage } from "./address-bar.js";
import { EngineClient } from "./engine/client.js";
import { Page } from "./page.js";
import { App } from "./parts/app.js";
import { GameStore } from "./store.js";
import { guardAgainstDoubleTaps } from "./taps.js";

const ROOMY = matchMedia("(min-width: 600px), (orientation: landscape) and (min-width: 500px)");
/** As in layout.css. */
const DESKTOP = matchMedia("(orientation: landscape) and (min-width: 900px) and (min-height: 600px)");

let isDue = false;

/** Batches all state changes of one event into one render. */
function redraw(): void {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    const layout = page.state.layout ?? (ROOMY.matches ? "across" : "upright");
    engine.whileDrawing(() =>
      render(<App page={page} engine={engine} layout={layout} isDesktop={DESKTOP.matches} />, root),
    );
  });
}

const storage = browserStorage();
const page = new Page(addressBar(storage), new GameStore(storage), redraw);
const root = document.getElementById("app") ?? document.body;
const engine = new EngineClient(root.dataset.worker ?? "", redraw);

for (const query of [ROOMY, DESKTOP]) query.addEventListener("change", redraw);
guardAgainstDoubleTaps(() => `${page.sheet} ${page.state.view} ${page.state.game.id}`);
addEventListener("popstate", () => page.openAddress());
// Where this is refused, the page still works while it is online.
addEventListener("load", () => navigator.serviceWorker?.register("service-worker.js").catch(() => {}));
page.openAddress();
