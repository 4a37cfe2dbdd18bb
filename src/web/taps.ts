/** A second tap on one spot comes within this, or a little later where the first has changed the screen. */
const DOUBLE_TAP_MS = { usual: 280, newScreen: 600 };
const SAME_SPOT_PIXELS = 24;

type Click = Pick<MouseEvent, "timeStamp" | "detail" | "clientX" | "clientY">;

/** Hears every click before its target does, and knows whether it is the second half of a double tap. */
export class Taps {
  isRepeat = false;

  private first: { click: Click; screen: string } | undefined;

  hear(click: Click, screen: string): void {
    const { first } = this;
    const within = DOUBLE_TAP_MS[first?.screen === screen ? "usual" : "newScreen"];
    // A key has no `detail`.
    this.isRepeat =
      first !== undefined &&
      click.detail > 0 &&
      click.timeStamp - first.click.timeStamp < within &&
      Math.hypot(click.clientX - first.click.clientX, click.clientY - first.click.clientY) < SAME_SPOT_PIXELS;
    if (!this.isRepeat) this.first = { click, screen };
  }
}
