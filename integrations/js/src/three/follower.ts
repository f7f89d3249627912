import { Matrix4, type Object3D, type Vector3 } from "three";

import type { Collider, Travel } from "../collider.js";
import { OctostepError } from "../error.js";
import { type Instanced, instanceMatrix } from "./graph.js";

const scratch = new Matrix4();

/** Keeps a collider where its object is. */
export class Follower {
  readonly collider: Collider<Vector3, Object3D>;
  readonly object: Object3D;
  readonly #instanceId: number | undefined;
  /** The matrix that the collider was last given. */
  readonly #last = new Matrix4();

  constructor(collider: Collider<Vector3, Object3D>, object: Object3D, instanceId: number | undefined) {
    [this.collider, this.object, this.#instanceId] = [collider, object, instanceId];
    this.accept();
  }

  follow(travel: Travel): void {
    const matrix = this.#matrix();
    if (matrix.equals(this.#last) || this.collider.isRemoved) return;
    try {
      this.collider.setMatrix(matrix.elements, travel);
    } catch (error) {
      if (!(error instanceof OctostepError)) throw error;
      throw new OctostepError(error.code, `object "${this.object.name}": ${error.message}`);
    }
    this.#last.copy(matrix);
  }

  /** Takes the collider to be where its object is now. */
  accept(): void {
    this.#last.copy(this.#matrix());
  }

  /** Returns a function that puts its instance back where that is now, if it follows one. */
  saveInstance(): (() => void) | undefined {
    const [id, mesh, saved] = [this.#instanceId, this.object as Instanced, new Matrix4()];
    if (id === undefined) return undefined;
    mesh.getMatrixAt(id, saved);
    return () => {
      mesh.setMatrixAt(id, saved);
      if ("isInstancedMesh" in mesh) mesh.instanceMatrix.needsUpdate = true;
    };
  }

  #matrix(): Matrix4 {
    // The renderer updates matrices only later in the frame, which would leave the collider a frame behind.
    this.object.updateWorldMatrix(true, false);
    if (this.#instanceId === undefined) return this.object.matrixWorld;
    return instanceMatrix(this.object as Instanced, this.#instanceId, scratch);
  }
}

/** Returns a function that puts the followers' objects back where they are now, with their ancestors. */
export function saveTransforms(followers: readonly Follower[]): () => void {
  const objects = new Set<Object3D>();
  for (const { object } of followers) {
    objects.add(object);
    object.traverseAncestors((ancestor) => objects.add(ancestor));
  }
  const restorers = [...objects].map((object) => {
    const { position, rotation, quaternion, scale, matrix } = object;
    const saved = [
      position.clone(),
      rotation.clone(),
      quaternion.clone(),
      scale.clone(),
      matrix.clone(),
    ] as const;
    return () => {
      position.copy(saved[0]);
      // Setting either of these two sets the other, with a rounding. The one that the game turns it by must be exact.
      rotation.copy(saved[1]);
      if (!quaternion.equals(saved[2])) quaternion.copy(saved[2]);
      scale.copy(saved[3]);
      matrix.copy(saved[4]);
    };
  });
  const all = [...restorers, ...followers.flatMap((follower) => follower.saveInstance() ?? [])];
  return () => all.forEach((restore) => restore());
}
