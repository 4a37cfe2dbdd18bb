import type { VNode } from "preact";
import { inPageWords } from "../page-words.js";
import { useShared } from "./context.js";
import { Button } from "./controls.js";

export function Notices(): VNode {
  const { page, engine } = useShared();
  return (
    <div class="notices" role="alert">
      {engine.failure !== undefined && (
        <div class="notice">
          <p id="failure">{inPageWords(engine.failure)}</p>
          <Button onPress={() => engine.tryAgain()}>Try again</Button>
        </div>
      )}
      {(page.notice !== undefined || page.hasReplacedBoard) && (
        <div class={page.notice === undefined ? "notice mild" : "notice"}>
          <p id="notice">{inPageWords(page.notice ?? "the last board was put away")}</p>
          {page.notice === undefined && <Button onPress={() => history.back()}>Bring it back</Button>}
          <Button onPress={() => page.notify(undefined)}>OK</Button>
        </div>
      )}
    </div>
  );
}
