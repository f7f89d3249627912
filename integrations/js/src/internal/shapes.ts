// From a user's shapes to the module's.

import type { HeightfieldShape, MeshData, Probe, Shape } from "../geometry.js";
import { checkKeys, checkObject, flag, numbers, refuse, size, whole, wholes } from "./check.js";
import { raw, wire } from "./module.js";

export const LAST_TAG = 0xffff;

export function triangleCount(mesh: MeshData): number {
  checkObject(mesh, "a mesh");
  return mesh.indices ? mesh.indices.length / 3 : mesh.positions?.length / 9;
}

// The glue copies from any array, though its types ask for typed ones.
export function toMesh(mesh: MeshData): raw.Mesh {
  raw.make_room(triangleCount(mesh));
  const { positions, indices, tags } = mesh;
  numbers(positions, "a mesh's positions", indices ? 3 : 9);
  if (indices) wholes(numbers(indices, "a mesh's indices", 3), "a mesh's indices", 0, 2 ** 32 - 1);
  wholes(tags ?? [], "a mesh's tags", 0, LAST_TAG);
  return new raw.Mesh(positions as Float64Array, indices as Uint32Array, (tags ?? []) as Uint16Array);
}

/** `volume` is the index of a kind of volume, or `undefined` for a solid. */
export function toCollider(shape: Shape, volume: number | undefined): raw.Collider {
  checkObject(shape, "a shape");
  if ("points" in shape) {
    raw.make_room(numbers(shape.points, "a hull's points", 3).length / 3);
    return raw.Collider.hull(shape.points as Float32Array, volume);
  }
  if (!("positions" in shape || "heights" in shape)) {
    wire.start().putProbe(shape as Probe);
    return raw.Collider.primitive(volume);
  }
  if (volume !== undefined) refuse("a volume's shape", "a box, sphere, capsule or hull", shape);
  if ("heights" in shape) return toHeightfield(shape);
  checkKeys(shape, ["positions", "indices", "tags", "closed"], "a mesh");
  const isClosed = flag(shape.closed ?? false, "a mesh's closed");
  return isClosed ? raw.Collider.closed_mesh(toMesh(shape)) : raw.Collider.mesh(toMesh(shape));
}

function toHeightfield(shape: HeightfieldShape): raw.Collider {
  checkKeys(shape, ["heights", "columns", "cellSize", "cells"], "a heightfield");
  const { heights, columns, cellSize, cells = [] } = shape;
  // A height takes about a tenth of the memory that a mesh's triangle does.
  raw.make_room(numbers(heights, "a heightfield's heights").length / 10);
  whole(columns, "a heightfield's columns", 2, heights.length);
  const count = (columns - 1) * (heights.length / columns - 1);
  if (wholes(cells, "a heightfield's cells", -1, LAST_TAG).length > 0 && cells.length !== count) {
    refuse("a heightfield's cells", `an array of ${count}`, cells);
  }
  const cell = Float32Array.of(size(cellSize?.x, "cellSize.x"), size(cellSize?.z, "cellSize.z"));
  return raw.Collider.heightfield(heights as Float32Array, columns, cell, cells as Int32Array);
}
