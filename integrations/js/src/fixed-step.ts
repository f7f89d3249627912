import { inRange, size } from "./internal/check.js";

/** Seconds of a frame that count. After a stall the game carries on; it doesn't leap to catch up. */
export const LONGEST_FRAME = 0.1;

/** Cuts frames of any length into steps of one length, as prediction and replays need. */
export class FixedStep {
  /** The length of a step, in seconds. */
  readonly dt: number;
  #unspent = 0;

  constructor(hz = 60) {
    this.dt = 1 / inRange(hz, "hz", 1, 10_000);
  }

  /** Adds a frame's seconds, and returns how many steps to take. */
  advance(frameTime: number): number {
    this.#unspent += Math.min(size(frameTime, "a frame's time"), Math.max(LONGEST_FRAME, 2 * this.dt));
    const steps = Math.floor(this.#unspent / this.dt);
    this.#unspent = Math.max(0, this.#unspent - steps * this.dt);
    return steps;
  }

  /** How far to draw between the last two steps, from 0 to 1. */
  get blend(): number {
    return Math.min(1, this.#unspent / this.dt);
  }
}
