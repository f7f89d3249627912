// Undoes what `GLTFLoader` does to a file's nodes, so that their marks and triangles are those that Rust's loader gives.

import { type Group, Matrix4, type Mesh, type Object3D, PropertyBinding } from "three";

const ROTATION_ROUNDING = 1e-4;

const isNodeOfFile = (object: Object3D) => typeof object.userData.name === "string";

/** The loader drops dots, so that `-layer3.001` would be layer 3001, and makes names up for meshes that have none. */
export function nameOf(object: Object3D): string {
  const { name, userData } = object;
  if (!isNodeOfFile(object)) return /^mesh_\d+(_instance_\d+)?(_\d+)?$/.test(name) ? "" : name;
  const sanitized = PropertyBinding.sanitizeNodeName(userData.name);
  return name.startsWith(sanitized) ? userData.name + name.slice(sanitized.length) : name;
}

/**
 * The loader makes a node with several materials a group of meshes, which must be one hull or one volume again. They
 * have one name but for a number, and the same properties. A mesh that a game has added or marked differs in those.
 */
export function primitivesAmong(children: readonly Object3D[], group: Object3D): Mesh[] {
  if (!((group as Group).isGroup && isNodeOfFile(group))) return [];
  const alike = new Map<string, Mesh[]>();
  for (const child of children) {
    const isBare = child.type === "Mesh" && !("isInstancedMesh" in child || "isBatchedMesh" in child);
    if (
      !isBare ||
      isNodeOfFile(child) ||
      child.children.length > 0 ||
      !child.matrixWorld.equals(group.matrixWorld)
    )
      continue;
    const marks = Object.entries(child.userData).filter(([, value]) => value !== Object(value));
    const key = [child.name.replace(/_\d+$/, ""), ...marks.flat().map(String)].join("\n");
    if (!alike.get(key)?.push(child as Mesh)) alike.set(key, [child as Mesh]);
  }
  return [...alike.values()].find((meshes) => meshes.length > 1) ?? [];
}

/**
 * A file's rotation is a rounding away from unit length. Rust's loader normalises it and three.js's doesn't, which would
 * give a client other triangles than its server has.
 */
export function localMatrix({ position, quaternion, scale, matrix }: Object3D): Matrix4 {
  const local = new Matrix4().compose(position, quaternion, scale);
  const isRounded = local.equals(matrix) && Math.abs(quaternion.length() - 1) < ROTATION_ROUNDING;
  return isRounded ? local.compose(position, quaternion.clone().normalize(), scale) : local.copy(matrix);
}
