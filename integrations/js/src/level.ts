import type { Collider } from "./collider.js";
import { OctostepError } from "./error.js";
import type { MeshData, Vector } from "./geometry.js";
import { blame, checkKeys, checkObject, flag, list, refuse, whole } from "./internal/check.js";
import { raw, wire } from "./internal/module.js";
import type { Registry } from "./internal/registry.js";
import { toMesh } from "./internal/shapes.js";

const KINDS = ["static", "dynamic", "decoration", "trigger", "ladder", "water", "spawn"] as const;
const NODE_KEYS = [
  "name",
  "parent",
  "matrix",
  "properties",
  "meshes",
  "isAnimated",
  "isContext",
  "object",
  "instanceId",
];
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const MAX_NODES = 1_000_000;

/** The part that its marks give a node. */
export type NodeKind = (typeof KINDS)[number];

/** One object of any engine's scene graph, or one instance of an object. */
export interface LevelNode<O = unknown> {
  /** Its suffixes are marks, such as `-trigger`. */
  name?: string;
  /** The index of an earlier node. */
  parent?: number;
  /** In the world, column by column. */
  matrix?: ArrayLike<number>;
  /** These may be marks too, such as `isStatic: false`. */
  properties?: Readonly<Record<string, unknown>>;
  /** In its own coordinates. Give the copies of a mesh the same object, and many can share one tree. */
  meshes?: readonly MeshData[];
  /** Whether an animation moves it, which makes it dynamic. */
  isAnimated?: boolean;
  /** Whether it is in the world already, and is here only to pass its marks on. It gets no collider. */
  isContext?: boolean;
  /** Anything of yours, which hits on it return. */
  object?: O;
  instanceId?: number;
}

/** What is kept of a node. */
export interface PlacedNode<O = unknown> {
  readonly kind: NodeKind;
  /** Whether its marks say not to draw it. */
  readonly isHidden: boolean;
  readonly object: O | undefined;
  readonly instanceId: number | undefined;
}

/** What a scene graph became in a world. Nodes are named by their indices. */
export class Level<V extends Vector = Vector, O = unknown> {
  readonly nodes: readonly PlacedNode<O>[];
  /** What the designer may want to know, such as a mark that is misspelt. */
  readonly warnings: readonly string[];
  readonly #raw: raw.Level;
  readonly #registry: Registry<V, O>;
  readonly #onEmpty: () => void;
  /** By the node at their top, or under `undefined` if they are the static world's. */
  readonly #colliders = new Map<number | undefined, Collider<V, O>[]>();
  readonly #spawns = new Map<number, number[]>();
  /** A 1 for each node that has been removed. */
  readonly #gone: Uint8Array;
  /** How many nodes have not. With none, its part in the module is freed. */
  #left: number;

  /** @internal */
  constructor(registry: Registry<V, O>, nodes: readonly LevelNode<O>[], onEmpty: () => void) {
    [this.#registry, this.#onEmpty, this.#raw] = [registry, onEmpty, build(nodes, registry.scene)];
    const [kinds, hidden, records] = [this.#raw.kinds(), this.#raw.hidden(), this.#raw.colliders()];
    this.nodes = nodes.map(({ object, instanceId, matrix = IDENTITY }, index) => {
      if (KINDS[kinds[index]] === "spawn") this.#spawns.set(index, Array.from(matrix));
      return { kind: KINDS[kinds[index]], isHidden: hidden[index] === 1, object, instanceId };
    });
    this.warnings = this.#raw.warnings();
    this.#gone = Uint8Array.from(nodes, (node) => Number(node.isContext ?? false));
    this.#left = nodes.filter((node) => !node.isContext).length;
    for (let index = 0; index < records.length; index += 2) {
      const [collider, top] = [registry.admit(records[index]), nodes[records[index + 1]]];
      [collider.level, collider.object, collider.instanceId] = [this, top?.object, top?.instanceId];
      const key = top ? records[index + 1] : undefined;
      if (!this.#colliders.get(key)?.push(collider)) this.#colliders.set(key, [collider]);
    }
  }

  /** Each collider, with the node at its top, or with none if it is the static world's. */
  get colliders(): [Collider<V, O>, number | undefined][] {
    return [...this.#colliders].flatMap(([top, all]) =>
      all.map((it): [Collider<V, O>, typeof top] => [it, top]),
    );
  }

  /** The collider that a node is, or is part of. */
  colliderOf(node: number): Collider<V, O> | undefined {
    whole(node, "a node", 0, this.nodes.length - 1);
    const id = this.#gone[node] ? undefined : this.#raw.collider_of(node);
    return id !== undefined && this.#registry.scene.has(id) ? this.#registry.find(id) : undefined;
  }

  /** Takes some nodes out, or all. A body that moves goes with its top node, and a tree that others share is built again. */
  remove(nodes: readonly number[] = [...this.nodes.keys()]): void {
    list(nodes, "nodes").forEach((node) => whole(node, "each of nodes", 0, this.nodes.length - 1));
    const fresh = [...new Set(nodes)].filter((node) => !this.#gone[node]);
    if (fresh.length === 0) return;
    // Most that goes has colliders of its own, and then nothing else has to be looked at.
    for (const node of fresh) this.#removeCollidersOf(node);
    this.#left -= fresh.length;
    const isShared = this.#left > 0 && fresh.some((node) => this.colliderOf(node));
    for (const node of fresh) {
      this.#gone[node] = 1;
      this.#spawns.delete(node);
    }
    if (isShared) this.#raw.remove_nodes(this.#registry.scene, this.#gone);
    if (this.#left > 0) return;
    for (const top of this.#colliders.keys()) this.#removeCollidersOf(top);
    this.#raw.free();
    this.#onEmpty();
  }

  #removeCollidersOf(top: number | undefined): void {
    this.#colliders.get(top)?.forEach((collider) => collider.remove());
    this.#colliders.delete(top);
  }

  /** @internal */
  get firstSpawn(): number[] | undefined {
    return this.#spawns.values().next().value;
  }

  /** @internal */
  nodeAt(collider: Collider<V, O>, triangle: number): PlacedNode<O> | undefined {
    const node = this.#left === 0 || triangle < 0 ? -1 : this.#raw.node_at(collider.id, triangle);
    return node < 0 ? undefined : this.nodes[node];
  }
}

function build(nodes: readonly LevelNode[], scene: raw.Scene): raw.Level {
  if (list(nodes, "nodes").length > MAX_NODES) {
    throw new OctostepError("over-limit", `${nodes.length} nodes are over the limit of a million`);
  }
  const [builder, meshes] = [new raw.LevelBuilder(), new Map<MeshData, number>()];
  try {
    nodes.forEach((node, index) => {
      try {
        addNode(builder, meshes, node, index);
      } catch (error) {
        throw blame(`node ${index} "${node?.name ?? ""}"`, error);
      }
    });
    return builder.build(scene);
  } finally {
    builder.free();
  }
}

function addNode(
  builder: raw.LevelBuilder,
  known: Map<MeshData, number>,
  node: LevelNode,
  index: number,
): void {
  checkKeys(node, NODE_KEYS, "a node");
  const { name = "", parent, matrix = IDENTITY, properties = {}, meshes = [], isAnimated = false } = node;
  if (typeof name !== "string") refuse("its name", "a string", name);
  if (parent !== undefined) whole(parent, "its parent", 0, index - 1);
  const indices = list(meshes, "its meshes").map((mesh) => {
    const index = known.get(mesh) ?? builder.add_mesh(toMesh(mesh));
    known.set(mesh, index);
    return index;
  });
  wire.start().putMatrix(matrix, "its matrix");
  wire.put(Number(flag(isAnimated, "isAnimated"))).put(Number(node.instanceId !== undefined));
  wire.put(Number(flag(node.isContext ?? false, "isContext")));
  builder.add_node(name, parent, Uint32Array.from(indices));
  checkObject(properties, "its properties");
  for (const [key, value] of Object.entries(properties)) {
    if (typeof value === "number") builder.add_property(key, undefined, value);
    else if (typeof value === "string" || typeof value === "boolean")
      builder.add_property(key, String(value));
  }
}
