// The one trainer: a network of src/kernel/search/network.ts in floating point, trained by Adam.

import asc from "assemblyscript/asc";
import type { Kernel } from "../../engine/wasm/kernel.js";
import type { Random } from "../../game/random.js";
import { packageFile } from "../../node/package-files.js";

const MEMORY_PAGES = 128;
/** The largest weights that the kernel's integers can hold and sum. */
const MAX_FIRST = 127 / 64;
const MAX_LATER = 4;
/** The count at which an input's slope adds nothing, and the counts over which it adds its whole weight. */
const SLOPE = { middle: 4, counts: 8 };

export interface Shape {
  inputs: number;
  /** Every input is less than this. */
  counts: number;
  units: number;
  /** The size of the hidden layer, or 0. */
  hidden: number;
}

/** The exports of vectors.as.ts. Arrays are passed by address. */
interface Vectors {
  addScaled(to: number, from: number, factor: number, length: number): void;
  dot(a: number, b: number, length: number): number;
  clamp(values: number, min: number, max: number, length: number): void;
  maskByUnits(gradients: number, units: number, length: number): void;
  adam(weights: number, rate: number, length: number): void;
  memory: WebAssembly.Memory;
}

async function compileVectors(): Promise<WebAssembly.Module> {
  let binary = new Uint8Array();
  const flags = ["--outFile", "vectors.wasm", "-O3", "--enable", "simd", "--initialMemory", String(MEMORY_PAGES)];
  const { error } = await asc.main(
    [packageFile("src", "tools", "fit", "vectors.as.ts"), "--runtime", "stub", ...flags],
    {
      writeFile: (_name, contents) => {
        binary = Uint8Array.from(contents as Uint8Array);
      },
    },
  );
  if (error) throw error;
  return new WebAssembly.Module(binary);
}

const VECTORS = await compileVectors();

/** Every field that names an array is an index into `floats`. */
export class Network {
  private readonly vectors = new WebAssembly.Instance(VECTORS).exports as unknown as Vectors;
  private readonly floats = new Float32Array(this.vectors.memory.buffer);
  /** The number of trained weights. They start at index 0, and the gradient of each is this far after it. */
  private readonly size: number;
  /** A first-layer weight is a part of its own plus a multiple of its input's slope, so that rare counts learn from common ones. */
  private readonly own = 0;
  private readonly slopes: number;
  private readonly hiddenWeights: number;
  private readonly biases: number;
  private readonly output: number;
  /** The first layer with the slopes added in. */
  private readonly first: number;
  /** The values of each layer in the last `forward`, and the gradients of the first. */
  private readonly units: number;
  private readonly hidden: number;
  private readonly unitGradients: number;

  constructor(
    readonly shape: Shape,
    random: Random,
  ) {
    const { inputs, counts, units, hidden } = shape;
    let end = 0;
    const allocate = (length: number, spread = 0): number => {
      for (let at = 0; at < length; at++) this.floats[end++] = spread * (2 * random() - 1);
      return end - length;
    };
    allocate(inputs * counts * units, 0.1);
    this.slopes = allocate(inputs * units, 0.1);
    this.hiddenWeights = allocate(hidden * units, 0.15);
    this.biases = allocate(hidden);
    this.floats.fill(0.2, this.biases, end);
    this.output = allocate(hidden || units, 0.4);
    this.size = end;
    allocate(3 * this.size);
    this.first = allocate(inputs * counts * units);
    this.units = allocate(units);
    this.hidden = allocate(hidden);
    this.unitGradients = allocate(units);
    this.addSlopes();
  }

  /** The output for the inputs that start at `from`. */
  forward(samples: Uint8Array, from = 0): number {
    const { floats, vectors } = this;
    const { inputs, units, hidden } = this.shape;
    floats.fill(0, this.units, this.units + units);
    for (let input = 0; input < inputs; input++) {
      this.add(this.units, this.first + this.rowOf(input, samples[from + input] ?? 0), 1);
    }
    vectors.clamp(4 * this.units, 0, Number.POSITIVE_INFINITY, units);
    for (let unit = 0; unit < hidden; unit++) {
      const sum = vectors.dot(4 * this.units, 4 * (this.hiddenWeights + unit * units), units);
      floats[this.hidden + unit] = Math.max(0, sum + this.at(this.biases + unit));
    }
    return vectors.dot(4 * (hidden ? this.hidden : this.units), 4 * this.output, hidden || units);
  }

  /** Adds to the gradients, given that of the output. It must follow a `forward` of the same inputs. */
  backward(gradient: number, samples: Uint8Array, from = 0): void {
    const { floats, size, unitGradients } = this;
    const { inputs, units, hidden } = this.shape;
    this.add(size + this.output, hidden ? this.hidden : this.units, gradient, hidden || units);
    floats.fill(0, unitGradients, unitGradients + units);
    if (!hidden) this.add(unitGradients, this.output, gradient);
    for (let unit = 0; unit < hidden; unit++) {
      if (this.at(this.hidden + unit) === 0) continue;
      const [weights, ofUnit] = [this.hiddenWeights + unit * units, gradient * this.at(this.output + unit)];
      floats[size + this.biases + unit] = this.at(size + this.biases + unit) + ofUnit;
      this.add(size + weights, this.units, ofUnit);
      this.add(unitGradients, weights, ofUnit);
    }
    this.vectors.maskByUnits(4 * unitGradients, 4 * this.units, units);
    for (let input = 0; input < inputs; input++) {
      this.add(size + this.own + this.rowOf(input, samples[from + input] ?? 0), unitGradients, 1);
    }
  }

  /** Moves the weights against the gradients that have been added since the last step. */
  step(rate: number): void {
    const { size, vectors } = this;
    this.forEachRow((row, slope, share) => this.add(size + slope, size + this.own + row, share));
    vectors.adam(0, rate, size);
    vectors.clamp(0, -MAX_LATER, MAX_LATER, size);
    this.addSlopes();
  }

  /** The network's file. */
  bytes({ BLOCK_UNITS, FIRST_SCALE, LATER_SCALE }: Kernel): Buffer {
    const { inputs, counts, units, hidden } = this.shape;
    const rows = inputs * counts;
    const first = Int8Array.from({ length: rows * units }, (_, at) => {
      const [block, row] = [Math.floor(at / BLOCK_UNITS / rows), Math.floor(at / BLOCK_UNITS) % rows];
      return Math.round(FIRST_SCALE * this.at(this.first + row * units + block * BLOCK_UNITS + (at % BLOCK_UNITS)));
    });
    const pairs = Array.from({ length: hidden * units }, (_, at) => {
      const [pair, unit] = [Math.floor(at / 2 / hidden), Math.floor(at / 2) % hidden];
      return LATER_SCALE * this.at(this.hiddenWeights + unit * units + 2 * pair + (at % 2));
    });
    const biases = [...this.floats.subarray(this.biases, this.output)].map((bias) => FIRST_SCALE * bias);
    const output = [...this.floats.subarray(this.output, this.size)].map((weight) => LATER_SCALE * weight);
    const later = Int16Array.from([...pairs, ...biases, ...output], Math.round);
    return Buffer.concat([new Uint8Array(first.buffer), new Uint8Array(later.buffer)]);
  }

  private addSlopes(): void {
    this.floats.copyWithin(this.first, this.own, this.slopes);
    this.forEachRow((row, slope, share) => this.add(this.first + row, slope, share));
    this.vectors.clamp(4 * this.first, -MAX_FIRST, MAX_FIRST, this.slopes - this.own);
  }

  /** Visits each row of the first layer, with its input's slope and the multiple of it that the row has. */
  private forEachRow(visit: (row: number, slope: number, share: number) => void): void {
    const { inputs, counts, units } = this.shape;
    for (let input = 0; input < inputs; input++) {
      for (let count = 0; count < counts; count++) {
        visit(this.rowOf(input, count), this.slopes + input * units, (count - SLOPE.middle) / SLOPE.counts);
      }
    }
  }

  private rowOf(input: number, count: number): number {
    return (input * this.shape.counts + count) * this.shape.units;
  }

  private add(to: number, from: number, factor: number, length = this.shape.units): void {
    this.vectors.addScaled(4 * to, 4 * from, factor, length);
  }

  private at(index: number): number {
    return this.floats[index] ?? 0;
  }
}
