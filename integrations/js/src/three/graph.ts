// From three.js's objects to a level's nodes.

import {
  type AnimationClip,
  type BatchedMesh,
  type InstancedMesh,
  type LOD,
  Matrix4,
  type Mesh,
  type Object3D,
  PropertyBinding,
} from "three";

import { checkKeys, flag, list, refuse } from "../internal/check.js";
import type { LevelNode } from "../level.js";
import { localMatrix, nameOf, primitivesAmong } from "./gltf.js";
import { MeshReader, type TagOf } from "./meshes.js";

export interface ObjectOptions {
  /** Such as `gltf.animations`. An object that one of them moves is dynamic, and its collider follows as you play it. */
  animations?: readonly AnimationClip[];
  /** With `false`, an object and all under it are left out, such as a sky or a helper. */
  filter?: (object: Object3D) => unknown;
  /** The tag of a material's triangles, from 0 to 65,535, for footsteps or for `settings.surfaces`; 0. */
  tagOf?: TagOf;
  /** Whether to hide what its marks say isn't drawn, such as triggers and `-colonly` proxies; `true`. */
  hideMarked?: boolean;
}

export type Node = LevelNode<Object3D> & { object: Object3D; matrix: number[] };
export type Instanced = InstancedMesh | BatchedMesh;

/** What the world knows already of the graph that is being read. */
export interface Knowledge {
  /** The root's ancestors that are in the world, from the top down. Their marks pass on to it. */
  ancestors: readonly Object3D[];
  /** Those that an animation moves. Reading adds to it. */
  animated: WeakSet<Object3D>;
  /** Those that can move but have no size now. They are read at a scale of 1, so that they have a shape to grow into. */
  collapsed: ReadonlySet<Object3D>;
}

/** To the marks it matters whether an ancestor has triangles, but not which. */
const ANY_MESH = [{ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] }];

/** A node for each object under `root` and for each instance, each after its parent. */
export function readGraph(root: Object3D, options: ObjectOptions, known: Knowledge): Node[] {
  checkOptions(options);
  const { animations = [], filter = () => true, tagOf } = options;
  root.updateWorldMatrix(true, true);
  for (const object of animatedObjects(root, [...root.animations, ...animations])) known.animated.add(object);
  const nodes = known.ancestors.map((object, index): Node => {
    const meshes = (object as Mesh).isMesh && !isInstanced(object) ? ANY_MESH : [];
    const [parent, isAnimated] = [index > 0 ? index - 1 : undefined, known.animated.has(object)];
    const matrix = object.matrixWorld.elements;
    return {
      object,
      parent,
      name: nameOf(object),
      matrix,
      properties: object.userData,
      meshes,
      isAnimated,
      isContext: true,
    };
  });
  const reader = new MeshReader(tagOf);
  // A list and not recursion, which a deep graph would overflow.
  const waiting: [Object3D, number | undefined, Matrix4][] = [
    [root, nodes.length > 0 ? nodes.length - 1 : undefined, root.parent?.matrixWorld ?? new Matrix4()],
  ];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [object, parent, above] = next;
    const [index, isCollapsed] = [nodes.length, known.collapsed.has(object)];
    const local = isCollapsed ? atFullSize(object) : localMatrix(object);
    const matrix = object.matrixWorldAutoUpdate ? local.premultiply(above) : object.matrixWorld;
    const children = childrenOf(object).filter((child) => filter(child));
    const primitives = new Set(primitivesAmong(children, object));
    const own = (object as Mesh).isMesh && !isInstanced(object) ? [object as Mesh] : [];
    nodes.push({
      object,
      parent,
      name: nameOf(object),
      matrix: matrix.elements,
      // In Blender a property may be on the object or on its mesh.
      properties: { ...[...primitives][0]?.userData, ...object.userData },
      meshes: [...own, ...primitives].flatMap((mesh) => reader.read(mesh)),
      isAnimated: isCollapsed || known.animated.has(object),
    });
    if (isInstanced(object)) addInstances(nodes, object, matrix, reader);
    for (const child of children.reverse()) {
      if (!primitives.has(child as Mesh)) waiting.push([child, index, matrix]);
    }
  }
  return nodes;
}

function atFullSize({ position, quaternion, scale }: Object3D): Matrix4 {
  return new Matrix4().compose(
    position,
    quaternion,
    scale.clone().set(scale.x || 1, scale.y || 1, scale.z || 1),
  );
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

function isInstanced(object: Object3D): object is Instanced {
  return "isInstancedMesh" in object || "isBatchedMesh" in object;
}

/** Of an object's levels of detail, only the finest collides. */
function childrenOf(object: Object3D): Object3D[] {
  const coarse = (object as LOD).isLOD ? (object as LOD).levels.slice(1).map((level) => level.object) : [];
  return object.children.filter((child) => !coarse.includes(child));
}

/** `mesh` is the last of `nodes`, and is at `matrix`. */
function addInstances(nodes: Node[], mesh: Instanced, matrix: Matrix4, reader: MeshReader): void {
  const [parent, shared] = [nodes.length - 1, "isInstancedMesh" in mesh ? reader.read(mesh) : undefined];
  const count = "isInstancedMesh" in mesh ? mesh.count : mesh.instanceCount;
  const capacity = "isInstancedMesh" in mesh ? mesh.instanceMatrix.count : mesh.maxInstanceCount;
  for (let instanceId = 0; instanceId < capacity && nodes.length <= parent + count; instanceId++) {
    if (!isDrawn(mesh, instanceId)) continue;
    const own = new Matrix4();
    mesh.getMatrixAt(instanceId, own);
    const meshes = shared ?? reader.readBatched(mesh as BatchedMesh, instanceId);
    nodes.push({ object: mesh, instanceId, parent, matrix: own.premultiply(matrix).elements, meshes });
  }
}

export function isDrawn(mesh: Instanced, instanceId: number): boolean {
  if ("isInstancedMesh" in mesh) return instanceId < mesh.count;
  // A batch has gaps where instances were deleted, and says so only by throwing.
  try {
    return mesh.getGeometryIdAt(instanceId) >= 0;
  } catch {
    return false;
  }
}

/** In the world. */
export function instanceMatrix(mesh: Instanced, instanceId: number, target: Matrix4): Matrix4 {
  mesh.getMatrixAt(instanceId, target);
  return target.premultiply(mesh.matrixWorld);
}

function animatedObjects(root: Object3D, clips: readonly AnimationClip[]): Object3D[] {
  const tracks = clips
    .flatMap((clip) => clip.tracks)
    .map((track) => PropertyBinding.parseTrackName(track.name));
  const moves = tracks.filter(({ propertyName }) =>
    ["position", "quaternion", "rotation"].includes(propertyName),
  );
  const names = new Set(moves.map((track) => track.nodeName));
  return [...names].flatMap((name) => (PropertyBinding.findNode(root, name) as Object3D | null) ?? []);
}
