import type { VNode } from "preact";
import { inPageWords } from "../page-words.js";
import { useShared } from "./context.js";
import { Button } from "./controls.js";

/** They stand at the top of the panel. A notice goes with the next action, and a failure stays. */
export function Notices(): VNode {
  const { page, engine } = useShared();
  const { notice } = page.passing;
  return (
    <div class="notices" role="alert">
      {engine.failure !== undefined && (
        <div class="notice">
          <p id="failure">{inPageWords(engine.failure)}</p>
          <Button onPress={() => engine.tryAgain()}>Try again</Button>
        </div>
      )}
      {notice !== undefined && (
        <div class="notice">
          <p id="notice">{inPageWords(notice)}</p>
        </div>
      )}
    </div>
  );
}
