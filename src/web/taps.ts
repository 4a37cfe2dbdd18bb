/** The second half of a double tap comes within this time and distance of the first. */
const DOUBLE_TAP = { ms: 500, pixels: 32 };

/** Drops the second half of a double tap if the first half changed what is open, or turned its button into another. All other taps count. */
export function guardAgainstDoubleTaps(whatIsOpen: () => string): void {
  let first: { click: MouseEvent; open: string; button: Element | null; verb?: string } | undefined;
  const hear = (click: MouseEvent): void => {
    const button = (click.target as Element).closest("button");
    const [open, verb] = [whatIsOpen(), button?.textContent.split(" ")[0]];
    const hasChanged = first?.open !== open || (first.button === button && first.verb !== verb);
    // A key has no `detail`.
    const isSoon = first && click.detail > 0 && click.timeStamp - first.click.timeStamp < DOUBLE_TAP.ms;
    const distance = first ? Math.hypot(click.clientX - first.click.clientX, click.clientY - first.click.clientY) : 0;
    if (hasChanged && isSoon && distance < DOUBLE_TAP.pixels) click.stopPropagation();
    else first = { click, open, button, verb };
  };
  addEventListener("click", hear, { capture: true });
}
