import type { VNode } from "preact";
import { inPageWords } from "../page-words.js";
import { useShared } from "./context.js";
import { Button } from "./controls.js";

export function Notices(): VNode {
  const { page, engine } = useShared();
  const { putAway } = page;
  return (
    <div class="notices" role="alert">
      {engine.failure !== undefined && (
        <div class="notice">
          <p id="failure">{inPageWords(engine.failure)}</p>
          <Button onPress={() => engine.tryAgain()}>Try again</Button>
        </div>
      )}
      {(page.notice !== undefined || putAway) && (
        <div class={page.notice === undefined ? "notice mild" : "notice"}>
          <p id="notice">{inPageWords(page.notice ?? "the last game is under Recent games")}</p>
          {page.notice === undefined && putAway && (
            <Button onPress={() => page.bringBack(putAway)}>Bring it back</Button>
          )}
          <Button onPress={() => page.notify(undefined)}>OK</Button>
        </div>
      )}
    </div>
  );
}
