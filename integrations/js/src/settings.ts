import type { Collider } from "./collider.js";
import type { Vector } from "./geometry.js";

/** A character's size and feel, in metres, seconds and radians. Each comment starts with the default. */
export interface Settings<V extends Vector = Vector, O = unknown> {
  /** 0.3. Too wide won't pass doors; too thin lets the camera's near plane into walls. */
  radius: number;
  /** 1.8, caps included. */
  height: number;
  /** 1. */
  crouchHeight: number;
  /** 0.4: the highest ledge that it walks up. */
  stepHeight: number;
  /** 0.4: the deepest drop that it stays grounded over. */
  snapDistance: number;
  /** 50°: the steepest slope that it stands on. */
  maxSlope: number;
  /** 0.2: how far its axis may be beyond the edge of a drop. */
  ledgeOverhang: number;
  /** Y. When it changes, the capsule turns as far as there is room. */
  up: Readonly<Vector>;
  /** Bit 31: the layers of its own collider. With 0 it has none, so nobody can meet it. */
  layers: number;
  /** All: the layers whose solids block it and whose volumes it notices. */
  blockedBy: number;
  /** None: the surfaces that it passes through. */
  ignoredTags: readonly number[];
  /** None: the colliders that it passes through. */
  ignoredColliders: readonly Collider<V, O>[];
  /** `null`. Characters that have one, in kilograms, shove each other. */
  mass: number | null;
  /** 1 each: the shares of a platform's velocity that it keeps on leaving. */
  platformMomentum: Readonly<{ horizontal: number; upward: number; downward: number }>;

  /** 5. */
  speed: number;
  /** 8. */
  sprintSpeed: number;
  /** 2.5. */
  crouchSpeed: number;
  /** 40, on the ground. `Infinity` is at once. */
  acceleration: number;
  /** 6: how fast the difference from the wish decays as well. */
  damping: number;
  /** 15. */
  airAcceleration: number;
  /** 3: the most that steering in the air can reach. */
  airSpeed: number;
  /** `"horizontal"`: which speed stays the same on a slope. */
  slopeSpeed: "horizontal" | "alongSurface";
  /** 30. */
  gravity: number;
  /** 55. */
  terminalSpeed: number;
  /** 8. Zero turns jumping off. */
  jumpSpeed: number;
  /** 0.1 after walking off a ledge in which a jump still works. */
  coyoteTime: number;
  /** 0.1 for which a press waits for the ground. */
  jumpBuffer: number;
  /** 1: the share of a jump's rising speed that is kept when the button is let go. */
  jumpRelease: number;
  /** 0. */
  airJumps: number;
  /** `null`. With `{}` it pushes off at 5 m/s, and can use one wall once a second. */
  wallJump: Readonly<{ pushSpeed: number; cooldown: number }> | null;
  /** `null`. With `{}` it climbs onto ledges from 0.45 to 1.7 m high, from 0.35 m away, at 3.5 m/s. */
  mantle: Readonly<{ speed: number; minHeight: number; maxHeight: number; reach: number }> | null;
  /** 2. */
  ladderSpeed: number;
  /** 3. */
  swimSpeed: number;
  /** 0.2. Unless it is in the air, a wind gives it the speed that it would gain in this time. */
  driftTime: number;
  ladder: Readonly<LadderSettings>;
  water: Readonly<WaterSettings>;
  /** None: ground that feels different. The first that matches counts. */
  surfaces: readonly Readonly<SurfaceFeel<V, O>>[];
}

export interface LadderSettings {
  /** 70°: a wish within this of straight on climbs. */
  climbAngle: number;
  /** 35°: a wish within this doesn't move it sideways. */
  straightAngle: number;
  /** 0.6 beyond the capsule in which the ladder's wall is sought. */
  wallReach: number;
  /** 0.5: the share of the jump speed with which it jumps off. */
  jumpOff: number;
  /** 0.4 after jumping off in which it takes hold of no ladder. */
  releaseTime: number;
  /** 3: a greater impulse knocks it off. */
  knockOffSpeed: number;
}

export interface WaterSettings {
  /** 0.65 of the height. With this point under water it swims. */
  chest: number;
  /** 0.12 under the surface at which the chest floats. */
  floatDepth: number;
  /** 1.5 m/s of floating up for each metre too deep. */
  buoyancy: number;
  /** 6: how fast the water takes away a difference from the wish. */
  drag: number;
  /** 0.6 over the surface that it can get its feet, to climb out. */
  leapHeight: number;
}

export type SurfaceFeel<V extends Vector = Vector, O = unknown> = (
  { tag: number } | { collider: Collider<V, O> }
) & {
  /** 1. It multiplies acceleration and damping: ice is about 0.1. */
  grip?: number;
  /** 1. It multiplies the top speed: mud is about 0.4. */
  speedFactor?: number;
};

type Group = "platformMomentum" | "wallJump" | "mantle" | "ladder" | "water";

/** Any of the settings, and any part of a group of them. */
export type SettingsChange<V extends Vector = Vector, O = unknown> = Partial<Omit<Settings<V, O>, Group>> & {
  [Key in Group]?: Partial<Settings[Key]>;
} & {
  /** Starts afresh from the defaults, or from those for a walkthrough: 1.4 m/s, Earth's gravity and no jump. */
  preset?: "default" | "walking";
};
