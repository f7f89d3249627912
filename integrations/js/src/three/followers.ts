import type { Object3D, Vector3 } from "three";

import type { Collider } from "../collider.js";
import { Follower } from "./follower.js";
import type { Node } from "./graph.js";

type ThreeCollider = Collider<Vector3, Object3D>;

/** All of a world's colliders that follow objects. */
export class Followers {
  /** Each after its leader. Those of removed colliders stay until the next {@link sync}, so a removal needs no search. */
  readonly #list: Follower[] = [];
  readonly #byCollider = new WeakMap<ThreeCollider, Follower>();
  readonly #warn: (warning: string) => void;

  constructor(warn: (warning: string) => void) {
    this.#warn = warn;
  }

  /** Has each collider follow its node's object. Call it once they are attached to their vehicles. */
  add(nodes: ReadonlyMap<ThreeCollider, Node>): void {
    const admit = (collider: ThreeCollider | undefined): Follower | undefined => {
      const [known, node] = collider ? [this.#byCollider.get(collider), nodes.get(collider)] : [];
      if (known || !collider || !node) return known;
      const follower = Object.assign(new Follower(collider, node), { leader: admit(collider.parent) });
      this.#byCollider.set(collider, follower);
      this.#list.push(follower);
      follower.follow("teleport");
      return follower;
    };
    for (const collider of nodes.keys()) admit(collider);
  }

  sync(): void {
    const list = this.#list;
    let hasRetired = false;
    for (let index = 0; index < list.length; index++) {
      const follower = list[index];
      const { isSheared } = follower;
      if (follower.collider.isRetired) hasRetired = true;
      else follower.follow("move");
      if (follower.isSheared !== isSheared) this.#warnOfShear(follower);
    }
    if (hasRetired) this.#compact();
  }

  /** Teleports the colliders of `objects`, or of all, with those that are attached to them. */
  teleport(objects?: ReadonlySet<Object3D>): void {
    const isPicked = (it: Follower | undefined): boolean =>
      !!it && (!objects || objects.has(it.object) || isPicked(it.leader));
    for (const follower of this.#list) if (isPicked(follower)) follower.follow("teleport");
  }

  /** Returns a function that puts their objects back where they are now, with those objects' ancestors. */
  saveTransforms(): () => void {
    const objects = new Set<Object3D>();
    for (const { object } of this.#list) {
      objects.add(object);
      object.traverseAncestors((ancestor) => objects.add(ancestor));
    }
    const restorers = [
      ...[...objects].map(saveTransform),
      ...this.#list.flatMap((it) => it.saveInstance() ?? []),
    ];
    return () => restorers.forEach((restore) => restore());
  }

  clear(): void {
    this.#list.length = 0;
  }

  #compact(): void {
    for (const follower of this.#list.splice(0)) if (!follower.collider.isRetired) this.#list.push(follower);
  }

  #warnOfShear({ object }: Follower): void {
    this.#warn(
      `"${object.name}" is sheared as it turns, and its collider can't be: give its ancestors an even scale`,
    );
  }
}

function saveTransform({ position, rotation, quaternion, scale, matrix }: Object3D): () => void {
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
}
