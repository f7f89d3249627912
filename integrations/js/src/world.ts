import { Character, type CharacterOptions } from "./character.js";
import {
  Collider,
  type ColliderProperties,
  PROPERTY_KEYS,
  putProperties,
  VOLUME_KINDS,
  type VolumeKind,
} from "./collider.js";
import type { Bounds, Rotation, Shape, Vector } from "./geometry.js";
import { blame, bytes, checkKeys, checkObject, indexIn, inRange, raise, refuse } from "./internal/check.js";
import { withDraft } from "./internal/draft.js";
import { raw, wire } from "./internal/module.js";
import { chosenId } from "./internal/registry.js";
import { toCollider } from "./internal/shapes.js";
import { ORIGIN, UNTURNED } from "./internal/wire.js";
import { Level, type LevelNode } from "./level.js";
import { type DebugLines, drawLines, type LineOptions } from "./lines.js";
import { Queries } from "./queries.js";
import type { SettingsChange } from "./settings.js";
import type { Snapshot } from "./snapshot.js";

export interface WorldOptions<V extends Vector> {
  /** Makes the vectors that the world returns, such as your engine's. They are plain objects by default. */
  createVector?: () => V;
}

export interface ColliderOptions<V extends Vector = Vector, O = unknown> extends ColliderProperties {
  position?: Vector;
  rotation?: Rotation;
  /** Makes it a volume, which blocks nothing. */
  volume?: VolumeKind;
  /** What it moves with. Its position and rotation are then in that one's coordinates. */
  parent?: Collider<V, O>;
  /** Choose it if state is to mean the same in a process that adds colliders in another order. */
  id?: number;
  /** Anything of yours, which hits return. */
  object?: O;
}

const COLLIDER_KEYS = [...PROPERTY_KEYS, "position", "rotation", "volume", "parent", "id", "object"];

/** It changes whenever the same inputs could give other bits. Compare it with a server's when you connect. */
export function simulationVersion(): number {
  wire.start();
  return raw.simulation_version();
}

/** Colliders, and the characters that move among them. `V` is the type of its vectors, and `O` that of your objects. */
export class World<V extends Vector = Vector, O = unknown> extends Queries<V, O> {
  readonly #members = new Set<Character<V, O>>();
  /** The same as a list, made when it is needed. It is never changed, so a listener may add or remove a character. */
  #list: readonly Character<V, O>[] | undefined;
  readonly #levels = new Set<Level<V, O>>();

  constructor(options: WorldOptions<V> = {}) {
    checkKeys(options, ["createVector"], "a world's options");
    super(options.createVector ?? (() => ({ x: 0, y: 0, z: 0 }) as V));
  }

  /** In the order in which they came. */
  get characters(): readonly Character<V, O>[] {
    return (this.#list ??= [...this.#members]);
  }

  /** How many steps it has taken. */
  get tick(): number {
    return this.registry.scene.tick();
  }

  /** The sum of their lengths, in seconds. */
  get time(): number {
    return this.registry.scene.time();
  }

  /** Adds a collider. Pass another collider as the shape, and the two share their geometry. */
  add(shape: Shape | Collider<V, O>, options: ColliderOptions<V, O> = {}): Collider<V, O> {
    const { registry } = this;
    const scene = registry.scene;
    checkKeys(options, COLLIDER_KEYS, "a collider's options");
    const { position = ORIGIN, rotation = UNTURNED, parent } = options;
    const volume = options.volume === undefined ? undefined : indexIn(VOLUME_KINDS, options.volume, "volume");
    if (shape instanceof Collider && volume !== undefined)
      refuse("the volume of a copy", "left out", options.volume);
    const made =
      shape instanceof Collider ? scene.copy(registry.idOf(shape, "shape")) : toCollider(shape, volume);
    try {
      wire
        .start()
        .put(chosenId(options.id))
        .putVector(position, "position")
        .putRotation(rotation, "rotation");
      wire.put(parent === undefined ? NaN : registry.idOf(parent, "parent"));
      putProperties(options);
    } catch (error) {
      made.free();
      throw error;
    }
    return Object.assign(registry.admit(scene.insert(made)), { object: options.object });
  }

  /** Adds a scene graph, as its marks say. Its static meshes share one tree. */
  addLevel(nodes: readonly LevelNode<O>[]): Level<V, O> {
    const level: Level<V, O> = new Level(this.registry, nodes, () => this.#levels.delete(level));
    this.#levels.add(level);
    return level;
  }

  addCharacter(options: CharacterOptions<V, O> = {}): Character<V, O> {
    const character: Character<V, O> = new Character(this.registry, options, () => {
      this.#members.delete(character);
      this.#list = undefined;
    });
    this.#members.add(character);
    this.#list = undefined;
    return character;
  }

  getCollider(id: number): Collider<V, O> | undefined {
    return Number.isInteger(id) && this.registry.scene.has(id) ? this.registry.find(id) : undefined;
  }

  /**
   * Advances by `dt` seconds, from 0 to 1: colliders follow their tracks, characters move, and then listeners are called.
   *
   * A bad input is refused before anything has changed. If one character can't be moved, as after falling 100 km, the
   * others still are, and then it throws.
   */
  step(dt: number): void {
    const scene = this.registry.scene;
    const characters = this.characters;
    if (inRange(dt, "dt, in seconds,", 0, 1) === 0) {
      for (let index = 0; index < characters.length; index++) characters[index].settle(false);
      return;
    }
    for (let index = 0; index < characters.length; index++) {
      if (characters[index].simulated) characters[index].sendInput();
    }
    this.beforeStep();
    wire.start().put(dt);
    let failure: unknown = scene.begin_tick();
    for (let index = 0; index < characters.length; index++) {
      const refusal = characters[index].simulated ? characters[index].move(scene) : undefined;
      if (refusal) failure ??= blame(`character ${index}`, refusal);
    }
    // Each has seen the others as they stood before, so their order can't matter.
    for (let index = 0; index < characters.length; index++) {
      const refusal = characters[index].settle(characters[index].simulated);
      if (refusal) failure ??= blame(`character ${index}`, refusal);
    }
    scene.end_tick();
    this.registry.forgetDeparted();
    for (let index = 0; index < characters.length; index++) {
      const thrown = characters[index].dispatch();
      failure ??= thrown;
    }
    raise(failure);
  }

  /** A subclass moves its colliders here. */
  protected beforeStep(): void {}

  /** The first spawn of a level, or else a place on the main floor, indoors if there is an indoors. Y is up. */
  findStart(settings: SettingsChange<V, O> = {}): { position: V; facing: V } | undefined {
    const { scene, createVector } = this.registry;
    const spawn = [...this.#levels].find((level) => level.firstSpawn)?.firstSpawn;
    const isFound = withDraft(undefined, settings, this.registry, (draft) => {
      wire.start().put(spawn ? 1 : 0);
      if (spawn) wire.putMatrix(spawn, "a spawn's matrix");
      return raw.find_start(scene, draft);
    });
    if (!isFound) return undefined;
    return { position: wire.start().vector(createVector()), facing: wire.vector(createVector()) };
  }

  /** If the world seems not to be in metres: what to scale it by, and what gave that away. */
  adviseScale(): { factor: number; reason: string } | undefined {
    const reason = raw.scale_advice(this.registry.scene);
    return reason === undefined ? undefined : { factor: wire.start().number(), reason };
  }

  /** The box around every collider but the characters. */
  getBounds(): Bounds<V> | undefined {
    const { scene, createVector } = this.registry;
    return scene.bounds()
      ? { min: wire.start().vector(createVector()), max: wire.vector(createVector()) }
      : undefined;
  }

  debugLines(options: LineOptions = {}): DebugLines {
    return drawLines(this.registry.scene, this.characters, options);
  }

  snapshot(): Snapshot<V, O> {
    return this.#save();
  }

  /** Goes back to a snapshot of this world. What has been removed since stays away, and what has been added stays. */
  restore(snapshot: Snapshot<V, O>): void {
    checkObject(snapshot, "a snapshot");
    if (!(snapshot.states instanceof Map)) refuse("a snapshot's states", "a Map", snapshot.states);
    this.#allOrNothing(() => this.#rewind(snapshot));
  }

  /**
   * Takes on the `scene` of another process's snapshot, such as a server's. Its characters that aren't yours become
   * colliders. Yours stay as they are, so load their states next.
   */
  loadScene(scene: Uint8Array | ArrayBuffer): void {
    this.#allOrNothing(() => this.registry.scene.load(bytes(scene, "a scene")));
  }

  override dispose(): void {
    this.characters.forEach((character) => character.remove());
    this.#levels.forEach((level) => level.remove());
    super.dispose();
  }

  #save(): Snapshot<V, O> {
    const states = new Map(this.characters.map((character) => [character, character.saveState()]));
    return { tick: this.tick, scene: this.registry.scene.save(), states };
  }

  #rewind({ scene, states }: Snapshot<V, O>): void {
    for (const character of this.characters) {
      if (states.has(character)) character.raw.load_state(bytes(states.get(character)!, "a state"));
    }
    this.registry.scene.rewind(bytes(scene, "a snapshot's scene"));
  }

  /** Damage may show only once the characters are put into the scene that has been loaded. */
  #allOrNothing(load: () => void): void {
    const before = this.#save();
    try {
      load();
      this.characters.forEach((character) => raise(character.settle(false)));
    } catch (error) {
      this.characters.forEach((character) => character.raw.load_state(before.states.get(character)!));
      this.registry.scene.load(before.scene);
      this.characters.forEach((character) => character.settle(false));
      throw error;
    }
  }
}
