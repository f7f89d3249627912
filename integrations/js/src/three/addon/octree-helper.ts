import {
  BufferAttribute,
  BufferGeometry,
  type ColorRepresentation,
  LineBasicMaterial,
  LineSegments,
} from "three";

import type { SubTree } from "./octree.js";

/** A box's twelve edges, as pairs of corners. A corner's three bits say whether X, Y and Z are at their most. */
const EDGES = [1, 2, 4].flatMap((axis) =>
  [0, 1, 2, 3, 4, 5, 6, 7].filter((corner) => !(corner & axis)).flatMap((corner) => [corner, corner | axis]),
);

/** A stand-in for the `OctreeHelper` of three.js's addons. It draws the cells of either kind of octree. */
export class OctreeHelper extends LineSegments<BufferGeometry, LineBasicMaterial> {
  override readonly type: string = "OctreeHelper";
  octree: { subTrees: readonly object[] };
  color: ColorRepresentation;

  constructor(octree: { subTrees: readonly object[] }, color: ColorRepresentation = 0xffff00) {
    super(new BufferGeometry(), new LineBasicMaterial({ color, toneMapped: false }));
    [this.octree, this.color] = [octree, color];
    this.update();
  }

  /** Call it when the octree has changed. */
  update(): void {
    const cells = [...this.octree.subTrees] as SubTree[];
    for (const cell of cells) cells.push(...cell.subTrees);
    const positions = new BufferAttribute(new Float32Array(3 * EDGES.length * cells.length), 3);
    let next = 0;
    for (const { min, max } of cells.map((cell) => cell.box)) {
      for (const corner of EDGES) {
        positions.setXYZ(
          next++,
          (corner & 1 ? max : min).x,
          (corner & 2 ? max : min).y,
          (corner & 4 ? max : min).z,
        );
      }
    }
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setAttribute("position", positions);
  }

  override dispose(): void {
    // Older versions of three.js have no such method.
    super.dispose?.();
    this.material.dispose();
    this.geometry.dispose();
  }
}
