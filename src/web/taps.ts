/** The second half of a double tap comes within this time and distance of the first. */
const DOUBLE_TAP = { ms: 500, pixels: 32 };

/** Drops the second half of a double tap whose first half changed what is open, or the first word of the button under it. Every other tap counts. */
export function guardAgainstDoubleTaps(whatIsOpen: () => string): void {
  let first: { click: MouseEvent; scene: string } | undefined;
  const hear = (click: MouseEvent): void => {
    const scene = `${whatIsOpen()} ${(click.target as Element).closest("button")?.textContent.split(" ")[0]}`;
    // A key has no `detail`.
    const isSoon = first && click.detail > 0 && click.timeStamp - first.click.timeStamp < DOUBLE_TAP.ms;
    const distance = first ? Math.hypot(click.clientX - first.click.clientX, click.clientY - first.click.clientY) : 0;
    if (isSoon && distance < DOUBLE_TAP.pixels && first?.scene !== scene) click.stopPropagation();
    else first = { click, scene };
  };
  addEventListener("click", hear, { capture: true });
}
