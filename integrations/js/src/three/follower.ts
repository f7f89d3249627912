import { Matrix4, type Object3D, type Vector3 } from "three";

import type { Collider, Travel } from "../collider.js";
import { blame } from "../internal/check.js";
import { type Instanced, instanceMatrix, isDrawn, type Node } from "./graph.js";

/** A change in the cosine between two axes. Less than this moves a corner by under a thousandth of its reach. */
const SHEAR_TOLERANCE = 1e-3;

const scratch = new Matrix4();

/** Keeps a collider where its object is. */
export class Follower {
  readonly collider: Collider<Vector3, Object3D>;
  readonly object: Object3D;
  /** That of the collider to which its own is attached. */
  leader: Follower | undefined;
  /** Whether its object has taken a shape that a pose and a scale can't give its collider. */
  isSheared = false;
  readonly #instanceId: number | undefined;
  readonly #firstParent: Object3D | null;
  readonly #built: Matrix4;
  /** The matrix that the collider was last given. */
  readonly #last = new Matrix4();
  /** How often it has moved, and how often its leader had when it last looked. */
  #moves = 0;
  #leaderMoves = 0;

  constructor(collider: Collider<Vector3, Object3D>, { object, instanceId, matrix }: Node) {
    [this.collider, this.object, this.#instanceId, this.#firstParent] = [
      collider,
      object,
      instanceId,
      object.parent,
    ];
    this.#built = new Matrix4().fromArray(matrix);
    const now = this.#matrix();
    // Unless it was built at another size, the two differ only by a rounding, which is no move.
    this.#last.copy(now.determinant() === 0 ? this.#built : now);
  }

  follow(travel: Travel): void {
    const matrix = this.#matrix();
    // Its leader takes its collider along, even if its object has stayed where it was.
    const leaderMoves = this.leader ? this.leader.#moves : this.#leaderMoves;
    if ((matrix.equals(this.#last) && leaderMoves === this.#leaderMoves) || this.collider.isRemoved) return;
    if (this.leader && this.object.parent !== this.#firstParent) {
      this.collider.attachTo(null);
      this.leader = undefined;
    }
    try {
      this.collider.setMatrix(matrix.elements, travel);
    } catch (error) {
      throw blame(`object "${this.object.name}"`, error);
    }
    this.isSheared ||= differInShear(matrix.elements, this.#built.elements);
    this.#last.copy(matrix);
    this.#moves = (this.#moves + 1) & 0xffff;
    this.#leaderMoves = leaderMoves;
  }

  /** Returns a function that puts its instance back where that is now, if it follows one. */
  saveInstance(): (() => void) | undefined {
    const [id, mesh, saved] = [this.#instanceId, this.object as Instanced, new Matrix4()];
    if (id === undefined || !isDrawn(mesh, id)) return undefined;
    mesh.getMatrixAt(id, saved);
    return () => {
      if (isDrawn(mesh, id)) mesh.setMatrixAt(id, saved);
      if ("isInstancedMesh" in mesh) mesh.instanceMatrix.needsUpdate = true;
    };
  }

  #matrix(): Matrix4 {
    // The renderer updates matrices only later in the frame, which would leave the collider a frame behind.
    this.object.updateWorldMatrix(true, false);
    const id = this.#instanceId;
    const mesh = this.object as Instanced;
    if (id === undefined) return mesh.matrixWorld;
    return isDrawn(mesh, id) ? instanceMatrix(mesh, id, scratch) : scratch.makeScale(0, 0, 0);
  }
}

/** Whether any two axes are at another angle in one matrix than in the other. An axis of no length is at any. */
function differInShear(a: number[], b: number[]): boolean {
  for (let one = 0; one < 12; one += 4) {
    const other = (one + 4) % 12;
    let difference = 0;
    for (let which = 0; which < 2; which++) {
      const m = which === 0 ? a : b;
      const dot = m[one] * m[other] + m[one + 1] * m[other + 1] + m[one + 2] * m[other + 2];
      const squares =
        (m[one] ** 2 + m[one + 1] ** 2 + m[one + 2] ** 2) *
        (m[other] ** 2 + m[other + 1] ** 2 + m[other + 2] ** 2);
      difference = dot / Math.sqrt(squares) - difference;
    }
    if (Math.abs(difference) > SHEAR_TOLERANCE) return true;
  }
  return false;
}
