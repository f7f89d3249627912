import { type Object3D, Vector3 } from "three";

import type { Collider } from "../collider.js";
import { OctostepError } from "../error.js";
import { refuse, whole } from "../internal/check.js";
import type { Level } from "../level.js";
import type { Snapshot } from "../snapshot.js";
import { World as PlainWorld } from "../world.js";
import { Followers } from "./followers.js";
import { primitivesAmong } from "./gltf.js";
import { type Node, type ObjectOptions, readGraph } from "./graph.js";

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
  /** What the designer may want to know, such as a mark that is misspelt. */
  readonly warnings: string[] = [];
  readonly #warned = new Set<string>();
  #entries = new WeakMap<Object3D, Entry>();
  readonly #animated = new WeakSet<Object3D>();
  readonly #followers = new Followers((warning) => this.#warn(warning));
  readonly #transforms = new WeakMap<Snapshot<Vector3, Object3D>, () => void>();

  constructor(root?: Object3D, options?: ObjectOptions) {
    super({ createVector: () => new Vector3() });
    if (root !== undefined) this.addObject(root, options);
  }

  /** Adds `root` and all under it, where they are now. It inherits the marks of its ancestors that are in the world. */
  addObject(root: Object3D, options: ObjectOptions = {}): ThreeLevel {
    checkObject3D(root);
    const ancestors: Object3D[] = [];
    root.traverseAncestors((ancestor) => this.#entries.has(ancestor) && ancestors.unshift(ancestor));
    const [nodes, level] = this.#build(root, options, ancestors);
    nodes.forEach(({ object, instanceId, isContext }, index) => {
      if (isContext) return;
      if (instanceId === undefined) {
        // It may have been here before, and have lost its collider some other way.
        const old = this.#entries.get(object);
        old?.level.remove(old.nodes);
        this.#entries.set(object, { level, nodes: [] });
      }
      this.#entries.get(object)?.nodes.push(index);
    });

    const vehicle = ancestors.map((it) => this.#movingSolidOf(it)).find(Boolean);
    const moving = new Map<ThreeCollider, Node>();
    for (const [collider, top] of level.colliders) {
      if (top === undefined || level.nodes[top].kind === "static") continue;
      moving.set(collider, nodes[top]);
      if (vehicle && !collider.parent) collider.attachTo(vehicle);
    }
    this.#followers.add(moving);
    if (options.hideMarked ?? true) this.#hideMarked(level, ancestors.length);
    level.warnings.forEach((warning) => this.#warn(warning));
    return level;
  }

  /** Takes out `root` and all under it, or one instance. For a static one, the tree that it shares is built again. */
  removeObject(root: Object3D, instanceId?: number): void {
    checkObject3D(root);
    const owner = this.#nodeOf(root);
    if (owner !== root) {
      const message = `"${root.name}" is one material of "${owner.name}", which can only be removed whole`;
      throw new OctostepError("refused-change", message);
    }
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
  }

  /** The collider that an object or one of its instances is, or is part of. All static meshes may share one. */
  colliderOf(object: Object3D, instanceId?: number): ThreeCollider | undefined {
    checkObject3D(object);
    const [level, node] = this.#find(this.#nodeOf(object), instanceId) ?? [];
    return level?.colliderOf(node!);
  }

  /** Moves colliders to their objects now, so that queries see them there. Each step starts with this. */
  sync(): void {
    this.#followers.sync();
  }

  /** Call it when you have put an object elsewhere, and it isn't to carry or push anyone on the way. */
  teleportObject(root: Object3D): void {
    checkObject3D(root);
    const objects = new Set<Object3D>();
    root.traverse((object) => objects.add(object));
    this.#followers.teleport(objects);
  }

  /** It also has the transforms of the objects that colliders follow, which {@link restore} puts back. */
  override snapshot(): Snapshot<Vector3, Object3D> {
    this.sync();
    const snapshot = super.snapshot();
    this.#transforms.set(snapshot, this.#followers.saveTransforms());
    return snapshot;
  }

  override restore(snapshot: Snapshot<Vector3, Object3D>): void {
    super.restore(snapshot);
    this.#transforms.get(snapshot)?.();
    // A snapshot has neither scales nor the colliders that have been added since.
    this.#followers.teleport();
  }

  override dispose(): void {
    this.#entries = new WeakMap();
    this.#followers.clear();
    super.dispose();
  }

  protected override beforeStep(): void {
    this.sync();
  }

  #build(root: Object3D, options: ObjectOptions, ancestors: Object3D[]): [Node[], ThreeLevel] {
    const known = { ancestors, animated: this.#animated, collapsed: new Set<Object3D>() };
    const nodes = readGraph(root, options, known);
    const own = nodes.filter((node) => !node.isContext);
    const twice = own.find(
      ({ object, instanceId }) => this.#entries.has(object) && this.colliderOf(object, instanceId),
    );
    if (twice)
      throw new OctostepError("refused-change", `object "${twice.object.name}" is in the world already`);
    const level = this.addLevel(nodes);

    // Only now is it known which objects can move.
    for (const { object, kind } of level.nodes) {
      if (kind === "dynamic" && object?.scale.toArray().includes(0)) known.collapsed.add(object);
    }
    if (known.collapsed.size === 0) return [nodes, level];
    level.remove();
    const atFullSize = readGraph(root, options, known);
    return [atFullSize, this.addLevel(atFullSize)];
  }

  /** The object itself, unless it is one material of a loaded node. */
  #nodeOf(object: Object3D): Object3D {
    const { parent } = object;
    if (this.#entries.has(object) || !parent || !this.#entries.has(parent)) return object;
    return primitivesAmong(parent.children, parent).some((it) => it === object) ? parent : object;
  }

  #warn(warning: string): void {
    if (!this.#warned.has(warning)) this.warnings.push(warning);
    this.#warned.add(warning);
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

  #movingSolidOf(object: Object3D): ThreeCollider | undefined {
    const [level, node] = this.#find(object, undefined) ?? [];
    return level?.nodes[node!].kind === "dynamic" ? level.colliderOf(node!) : undefined;
  }

  #hideMarked(level: ThreeLevel, firstOwn: number): void {
    const holdsShown = new Set<Object3D | null | undefined>();
    // Children come first, because hiding an object would hide them too, such as the coin in a trigger.
    for (const { object, instanceId, isHidden } of level.nodes.slice(firstOwn).reverse()) {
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
