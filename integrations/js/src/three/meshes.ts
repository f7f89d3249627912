import {
  type BatchedMesh,
  type BufferGeometry,
  type Material,
  type Mesh,
  type SkinnedMesh,
  Vector3,
} from "three";

import type { MeshData } from "../geometry.js";
import { positionsOf, wholeTriangles } from "./attributes.js";

export type TagOf = (material: Material, mesh: Mesh) => number;

/** Reads the triangles that meshes draw. Those that draw the same ones get the same data, and so can share a tree. */
export class MeshReader {
  readonly #tagOf: TagOf | undefined;
  readonly #known = new Map<BufferGeometry, Map<string, MeshData>>();

  constructor(tagOf: TagOf | undefined) {
    this.#tagOf = tagOf;
  }

  read(mesh: Mesh): MeshData[] {
    const { geometry } = mesh;
    const position = geometry.getAttribute("position");
    // Only a shader knows where the instances of such a geometry are. Fat lines are made of them.
    if (!position || "isInstancedBufferGeometry" in geometry) return [];
    const { start, count } = geometry.drawRange;
    const end = Math.min(start + count, (geometry.index ?? position).count);
    const corners = wholeTriangles(Math.max(0, end - start));
    const make = (): MeshData => {
      const positions = isDeformed(mesh) ? posedPositions(mesh) : positionsOf(position);
      const tags = this.#tags(mesh, start, corners);
      return geometry.index
        ? { positions, indices: geometry.index.array.subarray(start, start + corners), tags }
        : { positions: positions.subarray(3 * start, 3 * (start + corners)), tags };
    };
    return [isDeformed(mesh) ? make() : this.#remember(geometry, this.#materialTags(mesh).join(), make)];
  }

  readBatched(mesh: BatchedMesh, instanceId: number): MeshData[] {
    const id = mesh.getGeometryIdAt(instanceId);
    const make = (): MeshData => {
      const { vertexStart, vertexCount, start, count } = mesh.getGeometryRangeAt(id)!;
      const [corners, { index, attributes }] = [wholeTriangles(count), mesh.geometry];
      const positions = positionsOf(attributes.position, vertexStart, index ? vertexCount : corners);
      const indices =
        index && Uint32Array.from(index.array.subarray(start, start + corners), (at) => at - vertexStart);
      return { positions, indices, tags: this.#tags(mesh, start, corners) };
    };
    return [this.#remember(mesh.geometry, String(id), make)];
  }

  #remember(geometry: BufferGeometry, variant: string, make: () => MeshData): MeshData {
    const variants = this.#known.get(geometry) ?? new Map<string, MeshData>();
    const data = variants.get(variant) ?? make();
    this.#known.set(geometry, variants.set(variant, data));
    return data;
  }

  #materialTags(mesh: Mesh): number[] {
    return [mesh.material].flat().map((material) => (material ? (this.#tagOf?.(material, mesh) ?? 0) : 0));
  }

  /** A plain array, so that a tag that is out of range is refused and not wrapped. */
  #tags(mesh: Mesh, start: number, corners: number): number[] | undefined {
    const ofMaterials = this.#materialTags(mesh);
    if (ofMaterials.every((tag) => tag === 0)) return undefined;
    const tags = new Array<number>(corners / 3).fill(ofMaterials[0]);
    for (const group of Array.isArray(mesh.material) ? mesh.geometry.groups : []) {
      const [from, to] = [group.start, group.start + group.count].map(
        (corner) => Math.max(0, corner - start) / 3,
      );
      tags.fill(ofMaterials[group.materialIndex ?? 0] ?? 0, from, to);
    }
    return tags;
  }
}

function isDeformed(mesh: Mesh): boolean {
  return (
    (mesh as SkinnedMesh).isSkinnedMesh ||
    (mesh.morphTargetInfluences?.some((weight) => weight !== 0) ?? false)
  );
}

/** As its bones and morph targets have it now. */
function posedPositions(mesh: Mesh): Float64Array {
  // Only this method brings a skin's bind matrix up to date.
  mesh.updateMatrixWorld(true);
  const [{ count }, point] = [mesh.geometry.getAttribute("position"), new Vector3()];
  const positions = new Float64Array(3 * count);
  for (let vertex = 0; vertex < count; vertex++)
    mesh.getVertexPosition(vertex, point).toArray(positions, 3 * vertex);
  return positions;
}
