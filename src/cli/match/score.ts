/** The normal quantile for 95%. */
const Z = 1.959964;

export interface Score {
  mean: number;
  lower: number;
  upper: number;
}

/** A share of the points with Wilson's interval, which still has a width after a clean sweep. Draws make it a little wider than it need be. */
export function scoreOf(mean: number, games: number): Score {
  const centre = (mean * games + Z ** 2 / 2) / (games + Z ** 2);
  const reach = (Z * Math.sqrt(games * mean * (1 - mean) + Z ** 2 / 4)) / (games + Z ** 2);
  return {
    mean,
    lower: Math.min(mean, Math.max(0, centre - reach)),
    upper: Math.max(mean, Math.min(1, centre + reach)),
  };
}
