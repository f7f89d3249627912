// The root's types, with three.js's vectors and objects.

import type { Object3D, Vector3 } from "three";

import type * as plain from "../exports.js";

export type Bounds = plain.Bounds<Vector3>;
export type Input = plain.Input<Vector3>;
export type Pose = plain.Pose<Vector3>;
export type CharacterEvent<T extends plain.EventType = plain.EventType> = plain.CharacterEvent<
  Vector3,
  Object3D,
  T
>;
export type CastFilter = plain.CastFilter<Vector3, Object3D>;
export type Character = plain.Character<Vector3, Object3D>;
export type CharacterOptions = plain.CharacterOptions<Vector3, Object3D>;
export type Collider = plain.Collider<Vector3, Object3D>;
export type ColliderOptions = plain.ColliderOptions<Vector3, Object3D>;
export type Contact = plain.Contact<Vector3, Object3D>;
export type Filter = plain.Filter<Vector3, Object3D>;
export type Hit = plain.Hit<Vector3, Object3D>;
export type Level = plain.Level<Vector3, Object3D>;
export type RangeFilter = plain.RangeFilter<Vector3, Object3D>;
export type Settings = plain.Settings<Vector3, Object3D>;
export type SettingsChange = plain.SettingsChange<Vector3, Object3D>;
export type Snapshot = plain.Snapshot<Vector3, Object3D>;
export type Surface = plain.Surface<Vector3, Object3D>;
export type SurfaceFeel = plain.SurfaceFeel<Vector3, Object3D>;
export type Upright = plain.Upright<Vector3, Object3D>;
