// From three.js's objects to a level's nodes.

import {
  type AnimationClip,
  type BatchedMesh,
  type Group,
  type InstancedMesh,
  type LOD,
  Matrix4,
  type Mesh,
  type Object3D,
  PropertyBinding,
} from "three";

import { checkKeys, flag, list, refuse } from "../internal/check.js";
import type { LevelNode } from "../level.js";
import { MeshReader, type TagOf } from "./meshes.js";

export interface ObjectOptions {
  /** Such as `gltf.animations`. An object that one of them moves is dynamic, and its collider follows as you play it. */
  animations?: readonly AnimationClip[];
  /** With `false`, an object and all under it are left out, such as a sky or a helper. */
  filter?: (object: Object3D) => boolean;
  /** The tag of a material's triangles, from 0 to 65,535, for footsteps or for `settings.surfaces`; 0. */
  tagOf?: TagOf;
  /** Whether to hide what its marks say isn't drawn, such as triggers and `-colonly` proxies; `true`. */
  hideMarked?: boolean;
}

const ROTATION_ROUNDING = 1e-4;

export type Node = LevelNode<Object3D> & { object: Object3D };
export type Instanced = InstancedMesh | BatchedMesh;

/** A node for each object under `root` and for each instance, each after its parent. */
export function readGraph(root: Object3D, options: ObjectOptions): Node[] {
  checkOptions(options);
  const { animations = [], filter, tagOf } = options;
  root.updateWorldMatrix(true, true);
  const animated = animatedObjects(root, [...root.animations, ...animations]);
  const [nodes, reader] = [[] as Node[], new MeshReader(tagOf)];
  // A list and not recursion, which a deep graph would overflow.
  const waiting: [Object3D, number | undefined, Matrix4][] = [
    [root, undefined, root.parent?.matrixWorld ?? new Matrix4()],
  ];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [object, parent, above] = next;
    const matrix = worldMatrix(object, above);
    const isWanted = (child: Object3D) => filter?.(child) ?? true;
    const children = childrenOf(object).filter(isWanted);
    const primitives = children.filter((child) => isPrimitiveOf(object, child)) as Mesh[];
    const own = (object as Mesh).isMesh && !isInstanced(object) ? [object as Mesh] : [];
    const index = nodes.length;
    nodes.push({
      object,
      parent,
      name: nameOf(object),
      matrix: matrix.elements,
      // In Blender a property may be on the object or on its mesh.
      properties: { ...primitives[0]?.userData, ...object.userData },
      meshes: [...own, ...primitives].flatMap((mesh) => reader.read(mesh)),
      isAnimated: animated.has(object),
    });
    if (isInstanced(object)) addInstances(nodes, object, index, reader);
    for (const child of children.reverse()) {
      if (!isPrimitiveOf(object, child)) waiting.push([child, index, matrix]);
    }
  }
  return nodes;
}

function checkOptions(options: ObjectOptions): void {
  checkKeys(options, ["animations", "filter", "tagOf", "hideMarked"], "an object's options");
  const { animations = [], hideMarked = true } = options;
  flag(hideMarked, "hideMarked");
  if (!list(animations, "animations").every((clip) => clip?.tracks))
    refuse("animations", "clips", animations);
  for (const key of ["filter", "tagOf"] as const) {
    if (!["function", "undefined"].includes(typeof options[key])) refuse(key, "a function", options[key]);
  }
}

/**
 * A file's rotation is a rounding away from unit length. Rust's loader normalises it and three.js doesn't, which would
 * give a client other triangles than its server has.
 */
function worldMatrix(object: Object3D, above: Matrix4): Matrix4 {
  const { position, quaternion, scale, matrix } = object;
  const local = new Matrix4().compose(position, quaternion, scale);
  if (!object.matrixWorldAutoUpdate) return object.matrixWorld;
  const isRounded = local.equals(matrix) && Math.abs(quaternion.length() - 1) < ROTATION_ROUNDING;
  if (isRounded) local.compose(position, quaternion.clone().normalize(), scale);
  return local.multiplyMatrices(above, isRounded ? local : matrix);
}

function isInstanced(object: Object3D): object is Instanced {
  return "isInstancedMesh" in object || "isBatchedMesh" in object;
}

/** Of an object's levels of detail, only the finest collides. */
function childrenOf(object: Object3D): Object3D[] {
  const coarse = (object as LOD).isLOD ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
  return object.children.filter((child) => !coarse.includes(child));
}

/** `GLTFLoader` makes a node with several materials a group of meshes. They must be one hull or one volume again. */
function isPrimitiveOf(group: Object3D, child: Object3D): boolean {
  const isNodeOfFile = (object: Object3D) => typeof object.userData.name === "string";
  return (
    (group as Group).isGroup === true &&
    isNodeOfFile(group) &&
    (child as Mesh).isMesh === true &&
    !isNodeOfFile(child) &&
    !isInstanced(child) &&
    child.children.length === 0 &&
    child.matrixWorld.equals(group.matrixWorld)
  );
}

/** As its file has it. `GLTFLoader` drops dots, so that `-layer3.001` would be layer 3001, and makes names up. */
function nameOf({ name, userData }: Object3D): string {
  const original: unknown = userData.name;
  if (typeof original !== "string") return /^mesh_\d+(_\w+)?$/.test(name) ? "" : name;
  return name.startsWith(PropertyBinding.sanitizeNodeName(original)) ? original : name;
}

function addInstances(nodes: Node[], mesh: Instanced, parent: number, reader: MeshReader): void {
  const shared = "isInstancedMesh" in mesh ? reader.read(mesh) : undefined;
  for (const instanceId of instanceIds(mesh)) {
    const matrix = instanceMatrix(mesh, instanceId, new Matrix4()).elements;
    const meshes = shared ?? reader.readBatched(mesh as BatchedMesh, instanceId);
    nodes.push({ object: mesh, instanceId, parent, matrix, meshes });
  }
}

function instanceIds(mesh: Instanced): number[] {
  if ("isInstancedMesh" in mesh) return [...Array(Math.min(mesh.count, mesh.instanceMatrix.count)).keys()];
  const ids: number[] = [];
  for (let id = 0; ids.length < mesh.instanceCount && id < mesh.maxInstanceCount; id++) {
    // A batch has gaps where instances were deleted, and says so only by throwing.
    try {
      mesh.getGeometryIdAt(id);
      ids.push(id);
    } catch {
      continue;
    }
  }
  return ids;
}

/** In the world. */
export function instanceMatrix(mesh: Instanced, instanceId: number, target: Matrix4): Matrix4 {
  mesh.getMatrixAt(instanceId, target);
  return target.premultiply(mesh.matrixWorld);
}

function animatedObjects(root: Object3D, clips: readonly AnimationClip[]): Set<unknown> {
  const tracks = clips
    .flatMap((clip) => clip.tracks)
    .map((track) => PropertyBinding.parseTrackName(track.name));
  const moves = tracks.filter(({ propertyName }) =>
    ["position", "quaternion", "rotation"].includes(propertyName),
  );
  const names = new Set(moves.map((track) => track.nodeName));
  return new Set([...names].map((name) => PropertyBinding.findNode(root, name)));
}
