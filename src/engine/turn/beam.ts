import type { Control } from "../control.js";
import type { Pass, Walk } from "./walk.js";

const FIRST_QUOTA = 256;
const MAX_QUOTA = 2 ** 30;

/** Tuned on 8 × 8 to 12 × 12. src/kernel/turn/beam.ts explains the numbers. */
const STYLES = {
  reach: { moveCost: 2, unsettledCost: 16, narrowing: 32, stage: "looking for a line that reaches" },
  shorten: { moveCost: 4, unsettledCost: 6, narrowing: 4, stage: "looking for a shorter line to" },
} as const;

/** Passes that follow only the most promising lines, each twice as wide as the last. */
export class Beam {
  private style: (typeof STYLES)[keyof typeof STYLES] | undefined;
  private mode: Pass["mode"] | undefined;
  private quota = FIRST_QUOTA;

  constructor(private readonly walk: Walk) {}

  async run(pass: Omit<Pass, "ticketDepth">, goalIsReached: boolean, control: Control): Promise<void> {
    const { walk } = this;
    const { progress } = control;
    const style = goalIsReached ? STYLES.shorten : STYLES.reach;
    if (style !== this.style || pass.mode !== this.mode) {
      this.mode = pass.mode;
      this.style = style;
      this.quota = FIRST_QUOTA;
      walk.forgetBeam();
    }
    const ticketDepth = await walk.ticketDepth(control);
    walk.kernel.setBeam(style.moveCost, style.unsettledCost, style.narrowing);
    progress.stage = () => `${style.stage} ${pass.goal}`;
    await walk.run({ ...pass, ticketDepth, quota: this.quota }, control);
    this.quota = Math.min(2 * this.quota, MAX_QUOTA);
  }
}
