/** The second half of a double tap comes within this time and distance of the first. */
const DOUBLE_TAP = { ms: 500, pixels: 32 };

/** Drops the second half of a double tap whose first half opened or closed something. Every other tap counts. */
export function guardAgainstDoubleTaps(whatIsOpen: () => string): void {
  let first: { click: MouseEvent; open: string } | undefined;
  const hear = (click: MouseEvent): void => {
    // A key has no `detail`.
    const isRepeat =
      first &&
      click.detail > 0 &&
      first.open !== whatIsOpen() &&
      click.timeStamp - first.click.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(click.clientX - first.click.clientX, click.clientY - first.click.clientY) < DOUBLE_TAP.pixels;
    if (isRepeat) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      first = { click, open: whatIsOpen() };
    }
  };
  addEventListener("click", hear, { capture: true });
}
