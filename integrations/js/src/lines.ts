import type { Character } from "./character.js";
import type { Vector } from "./geometry.js";
import { checkKeys, size } from "./internal/check.js";
import { raw, wire } from "./internal/module.js";

/** What a debug line can show. */
export const LINE_KINDS = [
  "box",
  "volume",
  "character",
  "tested",
  "contact",
  "normal",
  "walkable",
  "steep",
] as const;

export interface LineOptions {
  /** The outlines of volumes; `true`. */
  volumes?: boolean;
  /** Each character's capsule; `true`. */
  characters?: boolean;
  /** A cross and a normal where each stands, and at all that it ran into; `true`. */
  contacts?: boolean;
  /** The surfaces within so many metres of each, as walkable or steep; 0. */
  surfaces?: number;
  /** The surfaces that each one's last step considered; `false`. */
  tested?: boolean;
  /** The boxes around colliders that move; `false`. */
  boxes?: boolean;
}

export interface DebugLines {
  /** Six coordinates for each line. */
  positions: Float32Array;
  /** For each line, an index into {@link LINE_KINDS}. */
  kinds: Uint8Array;
}

/** @internal */
export function drawLines<V extends Vector, O>(
  scene: raw.Scene,
  cast: readonly Character<V, O>[],
  options: LineOptions,
): DebugLines {
  checkKeys(
    options,
    ["volumes", "characters", "contacts", "surfaces", "tested", "boxes"],
    "the options for lines",
  );
  const { volumes = true, characters = true, contacts = true, surfaces = 0, tested, boxes } = options;
  size(surfaces, "surfaces");
  const lines = new raw.Lines();
  if (volumes) lines.add_volumes(scene);
  if (boxes) lines.add_moving_boxes(scene);
  for (const { raw: character } of cast) {
    if (characters) lines.add_capsule(character);
    if (contacts) lines.add_contacts(character);
    if (tested) lines.add_tested(character);
    wire.start().put(surfaces);
    if (surfaces > 0) lines.add_surfaces(character, scene);
  }
  const drawn = { positions: lines.take_coordinates(), kinds: lines.take_kinds() };
  lines.free();
  return drawn;
}
