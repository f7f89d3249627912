import type { Character } from "./character.js";
import type { Vector } from "./geometry.js";

/** All of a world that play changes, but no geometry and no settings. It is plain data, with nothing to dispose of. */
export interface Snapshot<V extends Vector = Vector, O = unknown> {
  readonly tick: number;
  /** The clock and the colliders' poses, switches and tracks, as the bytes that postcard makes of Rust's `SceneSnapshot`. */
  readonly scene: Uint8Array;
  readonly states: ReadonlyMap<Character<V, O>, Uint8Array>;
}
