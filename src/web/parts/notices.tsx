import type { VNode } from "preact";
import { inPageWords } from "../page-words.js";
import { useShared } from "./context.js";
import { Button } from "./controls.js";

/** They lie over the answer, and so take no room from the board. */
export function Notices(): VNode {
  const { page, engine } = useShared();
  const notices = [
    ["failure", engine.failure, "Try again", () => engine.tryAgain()],
    ["notice", page.notice, "OK", () => page.set({ notice: undefined })],
  ] as const;
  return (
    <div class="notices" role="alert">
      {notices.map(
        ([id, message, label, onPress]) =>
          message !== undefined && (
            <div key={id} class="notice">
              <p id={id}>{inPageWords(message)}</p>
              <Button onPress={onPress}>{label}</Button>
            </div>
          ),
      )}
    </div>
  );
}
