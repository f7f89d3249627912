export * from "../exports.js";
export { Capsule } from "./addon/capsule.js";
export {
  type Intersection,
  Octree,
  type RayIntersection,
  type TriangleIntersection,
} from "./addon/octree.js";
export { OctreeHelper } from "./addon/octree-helper.js";
export { type ControlsEvents, FirstPersonControls } from "./controls/controls.js";
export type { KeyBindings } from "./controls/keyboard.js";
export type { ObjectOptions } from "./graph.js";
export type {
  Bounds,
  CastFilter,
  Character,
  CharacterEvent,
  CharacterOptions,
  Collider,
  ColliderOptions,
  Contact,
  Filter,
  Hit,
  Input,
  Level,
  Pose,
  RangeFilter,
  Settings,
  SettingsChange,
  Snapshot,
  Surface,
  SurfaceFeel,
  Upright,
} from "./types.js";
export { World } from "./world.js";
export { WorldHelper } from "./world-helper.js";
