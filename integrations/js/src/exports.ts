// What both entry points export.

export type { Character, CharacterOptions, Status, Upright } from "./character.js";
export type { Collider, ColliderProperties, Role, Track, Travel, VolumeKind } from "./collider.js";
export { type ErrorCode, OctostepError } from "./error.js";
export type { CharacterEvent, EventDetails, EventType } from "./events.js";
export { FixedStep } from "./fixed-step.js";
export type * from "./geometry.js";
export type { Contact, Hit, Surface } from "./hit.js";
export type { Ability, Input } from "./input.js";
export type { Level, LevelNode, NodeKind, PlacedNode } from "./level.js";
export { type DebugLines, LINE_KINDS, type LineOptions } from "./lines.js";
export type { CastFilter, Filter, RangeFilter } from "./queries.js";
export type * from "./settings.js";
export type { Snapshot } from "./snapshot.js";
export { type ColliderOptions, simulationVersion } from "./world.js";
