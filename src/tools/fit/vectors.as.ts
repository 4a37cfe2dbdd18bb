// AssemblyScript: the trainer's inner loops, on f32 arrays whose length is a multiple of 4.

export function addScaled(to: usize, from: usize, factor: f32, length: usize): void {
  const factors = f32x4.splat(factor);
  for (const end = to + 4 * length; to < end; to += 16, from += 16) {
    v128.store(to, f32x4.add(v128.load(to), f32x4.mul(v128.load(from), factors)));
  }
}

/** The length must be a multiple of 8. */
export function dot(a: usize, b: usize, length: usize): f32 {
  let even = f32x4.splat(0);
  let odd = even;
  for (const end = a + 4 * length; a < end; a += 32, b += 32) {
    even = f32x4.add(even, f32x4.mul(v128.load(a), v128.load(b)));
    odd = f32x4.add(odd, f32x4.mul(v128.load(a, 16), v128.load(b, 16)));
  }
  let sums = f32x4.add(even, odd);
  sums = f32x4.add(sums, f32x4.shuffle(sums, sums, 2, 3, 0, 1));
  return f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1);
}

export function clamp(values: usize, low: f32, high: f32, length: usize): void {
  for (const end = values + 4 * length; values < end; values += 16) {
    v128.store(values, f32x4.pmin(f32x4.pmax(v128.load(values), f32x4.splat(low)), f32x4.splat(high)));
  }
}

/** Zeroes the gradient of each unit that was cut off at 0. */
export function maskByUnits(gradients: usize, units: usize, length: usize): void {
  for (const end = gradients + 4 * length; gradients < end; gradients += 16, units += 16) {
    v128.store(gradients, v128.and(v128.load(gradients), f32x4.gt(v128.load(units), f32x4.splat(0))));
  }
}

function blend(mean: v128, value: v128, share: f32): v128 {
  return f32x4.add(mean, f32x4.mul(f32x4.sub(value, mean), f32x4.splat(share)));
}

/** One step of Adam. The weights are followed by their gradients, which it clears, and by the two moments. */
export function adam(weights: usize, rate: f32, length: usize): void {
  const bytes = 4 * length;
  for (const end = weights + bytes; weights < end; weights += 16) {
    // The offset keeps the moments of unused weights from decaying into subnormal numbers, which are slow.
    const gradient = f32x4.add(v128.load(weights + bytes), f32x4.splat(1e-12));
    const first = blend(v128.load(weights + 2 * bytes), gradient, 0.1);
    const second = blend(v128.load(weights + 3 * bytes), f32x4.mul(gradient, gradient), 0.002);
    const step = f32x4.div(f32x4.mul(first, f32x4.splat(rate)), f32x4.add(f32x4.sqrt(second), f32x4.splat(1e-3)));
    v128.store(weights, f32x4.sub(v128.load(weights), step));
    v128.store(weights + bytes, f32x4.splat(0));
    v128.store(weights + 2 * bytes, first);
    v128.store(weights + 3 * bytes, second);
  }
}
