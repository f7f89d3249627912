import type { Vector } from "./geometry.js";
import { checkObject, flag, indexIn, inRange } from "./internal/check.js";
import { wire } from "./internal/module.js";

const BUTTONS = ["released", "pressed", "held"] as const;
const GAITS = ["run", "sprint", "crouch"] as const;
const BLENDS = ["replace", "replaceHorizontal", "add"] as const;

/** A character's commands. They hold for every step until you change them. */
export interface Input<V extends Vector = Vector> {
  /** Where to go, in the world and at the gait's speed. One shorter than 1 is that much slower. */
  direction: V;
  /** If it is set, it is the velocity to wish for, and `direction` is ignored. */
  velocity: Vector | null;
  /** A step turns `"pressed"` into `"held"`, so a press counts once. */
  jump: (typeof BUTTONS)[number];
  gait: (typeof GAITS)[number];
  /** Whether to drop through one-way colliders. */
  dropThrough: boolean;
  /** From outside, such as a wind. */
  acceleration: V;
  ability: Ability | null;
}

/** A motion of the game's own, such as a dash or a grapple. */
export interface Ability {
  velocity: Vector;
  /** It takes the place of steering, gravity and jumps, which is the default; or of steering alone; or of nothing. */
  blend?: (typeof BLENDS)[number];
  /** The most of that velocity that is left after a step; all of it. */
  exitSpeed?: number;
}

/** @internal */
export function createInput<V extends Vector>(createVector: () => V): Input<V> {
  const [direction, acceleration] = [createVector(), createVector()];
  // Sealed, so that a misspelt field is an error.
  return Object.seal({
    direction,
    velocity: null,
    jump: "released",
    gait: "run",
    dropThrough: false,
    acceleration,
    ability: null,
  });
}

/** @internal */
export function putInput(input: Input): void {
  const { velocity, ability } = input;
  if (velocity) wire.start().put(1).putVector(velocity, "input.velocity");
  else wire.start().put(0).putVector(input.direction, "input.direction");
  wire.put(indexIn(BUTTONS, input.jump, "input.jump")).put(indexIn(GAITS, input.gait, "input.gait"));
  wire
    .put(flag(input.dropThrough, "input.dropThrough") ? 1 : 0)
    .putVector(input.acceleration, "input.acceleration");
  if (ability) putAbility(ability);
  else wire.put(0);
}

function putAbility(ability: Ability): void {
  checkObject(ability, "input.ability");
  wire.put(1 + indexIn(BLENDS, ability.blend ?? "replace", "an ability's blend"));
  wire.putVector(ability.velocity, "an ability's velocity");
  wire.put(inRange(ability.exitSpeed ?? Infinity, "an ability's exitSpeed", 0, Infinity));
}

/** @internal */
export function takeInput(input: Input, createVector: () => Vector): void {
  const isVelocity = wire.start().number() === 1;
  input.velocity = isVelocity ? wire.vector(createVector()) : null;
  if (!isVelocity) wire.vector(input.direction);
  input.jump = BUTTONS[wire.number()];
  input.gait = GAITS[wire.number()];
  input.dropThrough = wire.number() === 1;
  wire.vector(input.acceleration);
  const blend = BLENDS[wire.number() - 1];
  input.ability = blend ? { blend, velocity: wire.vector(createVector()), exitSpeed: wire.number() } : null;
}
