import { type Object3D, Vector3 } from "three";

import type { Collider } from "../collider.js";
import { OctostepError } from "../error.js";
import { refuse, whole } from "../internal/check.js";
import type { Level } from "../level.js";
import type { Snapshot } from "../snapshot.js";
import { World as PlainWorld } from "../world.js";
import { Follower, saveTransforms } from "./follower.js";
import { type ObjectOptions, readGraph } from "./graph.js";

type ThreeCollider = Collider<Vector3, Object3D>;
type ThreeLevel = Level<Vector3, Object3D>;

/** An object's own node, and then those of its instances. */
interface Entry {
  level: ThreeLevel;
  nodes: number[];
}

/**
 * A world made from three.js's objects. Every mesh is solid and static unless its name or its `userData` marks it.
 * The colliders of dynamic objects and of volumes follow them at each step.
 */
export class World extends PlainWorld<Vector3, Object3D> {
  /** What {@link addObject} has had to say of marks that are misspelt or misplaced. */
  readonly warnings: string[] = [];
  readonly #entries = new Map<Object3D, Entry>();
  /** Each after those that it is attached to. */
  #followers: Follower[] = [];
  readonly #transforms = new WeakMap<Snapshot<Vector3, Object3D>, () => void>();

  constructor(root?: Object3D, options?: ObjectOptions) {
    super({ createVector: () => new Vector3() });
    if (root !== undefined) this.addObject(root, options);
  }

  /** Adds `root` and all under it, where they are now. Under an object that moves, they move with that. */
  addObject(root: Object3D, options: ObjectOptions = {}): ThreeLevel {
    checkObject3D(root);
    const nodes = readGraph(root, options);
    const twice = nodes.find(({ object }) => this.#entries.has(object))?.object;
    if (twice) throw new OctostepError("refused-change", `object "${twice.name}" is in the world already`);
    const vehicle = this.#vehicleAbove(root);
    nodes[0].isAnimated ||= vehicle !== undefined;
    const level = this.addLevel(nodes);

    nodes.forEach(({ object }, index) => {
      const entry = this.#entries.get(object) ?? { level, nodes: [] };
      this.#entries.set(object, entry);
      entry.nodes.push(index);
    });
    for (const [collider, top] of level.colliders) {
      if (top === undefined || level.nodes[top].kind === "static") continue;
      this.#followers.push(new Follower(collider, nodes[top].object, nodes[top].instanceId));
      if (vehicle) collider.attachTo(vehicle);
    }
    if (options.hideMarked ?? true) this.#hideMarked(level);
    for (const warning of level.warnings) this.warnings.push(warning);
    return level;
  }

  /** Takes out `root` and all under it, or one instance. For a static one, the tree that it shares is built again. */
  removeObject(root: Object3D, instanceId?: number): void {
    checkObject3D(root);
    const gone = new Map<ThreeLevel, number[]>();
    const note = (level: ThreeLevel, node: number) => gone.get(level)?.push(node) ?? gone.set(level, [node]);
    if (instanceId === undefined) {
      root.traverse((object) => {
        const entry = this.#entries.get(object);
        entry?.nodes.forEach((node) => note(entry.level, node));
        this.#entries.delete(object);
      });
    } else {
      const found = this.#find(root, instanceId);
      if (found) note(...found);
    }
    gone.forEach((nodes, level) => level.remove(nodes));
    this.#followers = this.#followers.filter(({ collider }) => !collider.isRemoved);
  }

  /** The collider that an object or one of its instances is, or is part of. All static meshes may share one. */
  colliderOf(object: Object3D, instanceId?: number): ThreeCollider | undefined {
    checkObject3D(object);
    const [level, node] = this.#find(object, instanceId) ?? [];
    return level?.colliderOf(node!);
  }

  /** Moves colliders to their objects now, so that queries see them there. Each step starts with this. */
  sync(): void {
    const followers = this.#followers;
    for (let index = 0; index < followers.length; index++) followers[index].follow("move");
  }

  /** Call it when you have put an object elsewhere, and it isn't to carry or push anyone on the way. */
  teleportObject(root: Object3D): void {
    checkObject3D(root);
    const objects = new Set<Object3D>();
    root.traverse((object) => objects.add(object));
    for (const follower of this.#followers) if (objects.has(follower.object)) follower.follow("teleport");
  }

  /** It also has the transforms of the objects that colliders follow, which {@link restore} puts back. */
  override snapshot(): Snapshot<Vector3, Object3D> {
    this.sync();
    const snapshot = super.snapshot();
    this.#transforms.set(snapshot, saveTransforms(this.#followers));
    return snapshot;
  }

  override restore(snapshot: Snapshot<Vector3, Object3D>): void {
    super.restore(snapshot);
    this.#transforms.get(snapshot)?.();
    // Only those that were added since the snapshot can be elsewhere than their objects.
    for (const follower of this.#followers) follower.follow("teleport");
  }

  override dispose(): void {
    this.#entries.clear();
    this.#followers = [];
    super.dispose();
  }

  protected override beforeStep(): void {
    this.sync();
  }

  #find(object: Object3D, instanceId: number | undefined): [ThreeLevel, number] | undefined {
    if (instanceId !== undefined) whole(instanceId, "instanceId", 0, 2 ** 32);
    const entry = this.#entries.get(object);
    if (!entry) return undefined;
    const isIt = (node: number | undefined) =>
      node !== undefined && entry.level.nodes[node].instanceId === instanceId;
    // Unless a batch has gaps, an instance is where its id says.
    const guess = entry.nodes[(instanceId ?? -1) + 1];
    const node = isIt(guess) ? guess : entry.nodes.find(isIt);
    return node === undefined ? undefined : [entry.level, node];
  }

  #vehicleAbove(object: Object3D): ThreeCollider | undefined {
    let highest: ThreeCollider | undefined;
    object.traverseAncestors((ancestor) => {
      const [level, node] = this.#find(ancestor, undefined) ?? [];
      if (level?.nodes[node!].kind === "dynamic") highest = level.colliderOf(node!) ?? highest;
    });
    return highest;
  }

  #hideMarked(level: ThreeLevel): void {
    const holdsShown = new Set<Object3D | null | undefined>();
    // Children come first, because hiding an object would hide them too, such as the coin in a trigger.
    for (const { object, instanceId, isHidden } of [...level.nodes].reverse()) {
      if (!object || instanceId !== undefined) continue;
      if (!isHidden || holdsShown.has(object)) holdsShown.add(object.parent);
      if (!isHidden) continue;
      if (!holdsShown.has(object)) object.visible = false;
      else
        for (const part of [object, ...object.children.filter((it) => !this.#entries.has(it))])
          part.layers.disableAll();
    }
  }
}

function checkObject3D(object: Object3D): void {
  if (!object?.isObject3D) refuse("an object", "an Object3D, such as gltf.scene", object);
}
