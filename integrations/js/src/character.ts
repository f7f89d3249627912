import type { Collider } from "./collider.js";
import { OctostepError } from "./error.js";
import { type CharacterEvent, EventLog, type EventType } from "./events.js";
import type { Vector } from "./geometry.js";
import type { Contact, Surface } from "./hit.js";
import { createInput, type Input, putInput, takeInput } from "./input.js";
import { bytes, checkKeys, checkObject, flag, inRange, raise } from "./internal/check.js";
import { readDraft, withDraft } from "./internal/draft.js";
import { raw, wire } from "./internal/module.js";
import { chosenId, type Registry } from "./internal/registry.js";
import { ORIGIN } from "./internal/wire.js";
import type { Settings, SettingsChange } from "./settings.js";

const STATUSES = [
  "spawned",
  "grounded",
  "sliding",
  "airborne",
  "climbing",
  "swimming",
  "flying",
  "mantling",
] as const;

export type Status = (typeof STATUSES)[number];

export type CharacterOptions<V extends Vector = Vector, O = unknown> = SettingsChange<V, O> & {
  /** The feet; the origin. */
  position?: Vector;
  /** The id of its collider. Choose it if state is to mean the same in another process. */
  id?: number;
  /** Anything of yours, which hits on it return. */
  object?: O;
};

/** What a character's up follows: a deck as it rolls, with `up` in the deck's coordinates, or a planet's centre. */
export type Upright<V extends Vector = Vector, O = unknown> =
  { deck: Collider<V, O>; up?: Vector } | { planet: Vector };

/** Places in the records of `crates/world/src/character/report.rs`, each of which starts with two vectors. */
const SUMMARY = { status: 6, isCrouching: 7, collider: 8, turn: 9, events: 10 } as const;
const DETAILS = { carrier: 6, flying: 7, noclip: 8 } as const;

type Writable<T> = { -readonly [Key in keyof T]: T[Key] };

/** A capsule that walks. Set its {@link input}, step its world, and read where it is. */
export class Character<V extends Vector = Vector, O = unknown> {
  readonly input: Input<V>;
  /** The feet. Each step writes to this vector: to move the character, {@link teleport} it. */
  readonly position: Readonly<V>;
  /** On ground it is horizontal and relative to that ground, and otherwise it is the world's. */
  readonly velocity: Readonly<V>;
  readonly status: Status = "spawned";
  readonly isCrouching: boolean = false;
  /** Radians that a platform turned it in the last step, counter-clockwise about up. Add them to its heading. */
  readonly turn: number = 0;
  /** What others meet and queries hit. It has none until it is on some layer. */
  readonly collider: Collider<V, O> | undefined;
  /** With `false`, steps leave it where you put it, as suits a remote player. */
  simulated = true;

  #raw: raw.Character | undefined;
  readonly #registry: Registry<V, O>;
  readonly #log = new EventLog<V, O>();
  readonly #ground: Surface<V, O>;
  readonly #object: O | undefined;
  readonly #onRemove: () => void;
  #settings: Settings<V, O> | undefined;
  /** What {@link settings} reads, until that changes. */
  #values: Settings<V, O> | undefined;
  #followsUpright = false;

  /** @internal */
  constructor(registry: Registry<V, O>, options: CharacterOptions<V, O>, onRemove: () => void) {
    checkObject(options, "a character's options");
    const { position = ORIGIN, id, object, ...settings } = options;
    [this.#registry, this.#object, this.#onRemove] = [registry, object, onRemove];
    this.input = createInput(registry.createVector);
    this.position = registry.createVector();
    this.velocity = registry.createVector();
    this.#ground = registry.createSurface();
    this.#raw = withDraft(undefined, settings as SettingsChange<V, O>, registry, (draft) => {
      wire.start().putVector(position, "position").put(chosenId(id));
      return new raw.Character(draft, registry.scene);
    });
    raise(this.#publish());
  }

  /** What happened in the last step. */
  get events(): readonly CharacterEvent<V, O>[] {
    return this.#log.events;
  }

  /** Calls `listener` at the end of a step, for each event of this type. It returns a function that stops that. */
  on<T extends EventType>(type: T, listener: (event: CharacterEvent<V, O, T>) => void): () => void {
    return this.#log.listen(type, listener);
  }

  /** Every setting. Assign to one to change it, or use {@link configure} for several or for part of a group. */
  get settings(): Settings<V, O> {
    if (this.#settings) return this.#settings;
    const read = () =>
      (this.#values ??= withDraft(this.raw, {}, this.#registry, (draft) => readDraft(draft, this.#registry)));
    const settings = {};
    for (const key of Object.keys(read()) as (keyof Settings)[]) {
      const set = (value: unknown) => this.configure({ [key]: value });
      Object.defineProperty(settings, key, { enumerable: true, get: () => read()[key], set });
    }
    return (this.#settings = Object.seal(settings) as Settings<V, O>);
  }

  /** Changes the settings that are given: all of them, or none if one is out of range. */
  configure(change: SettingsChange<V, O>): void {
    withDraft(this.raw, change, this.#registry, (draft) => this.#adopt(draft));
  }

  /** Has each step set `settings.up` from a deck or a planet, or with `null` leaves that as it is. */
  setUpright(upright: Upright<V, O> | null): void {
    const character = this.raw;
    if (upright !== null) checkKeys(upright, ["deck", "up", "planet"], "upright");
    if (upright && "deck" in upright) {
      wire
        .start()
        .put(this.#registry.idOf(upright.deck, "deck"))
        .putVector(upright.up ?? { ...ORIGIN, y: 1 }, "up");
    } else if (upright) {
      wire.start().put(NaN).putVector(upright.planet, "planet");
    } else {
      wire.start().putAbsent(4);
    }
    character.set_upright();
    this.#followsUpright = upright !== null;
  }

  /** What it stands on. The next call uses the object again. */
  get ground(): Surface<V, O> | undefined {
    if (!this.raw.ground()) return undefined;
    this.#registry.readSurface(this.#ground);
    return this.#ground;
  }

  /** What it ran into in the last step, in order. */
  get contacts(): Contact<V, O>[] {
    const contacts: Contact<V, O>[] = [];
    while (this.raw.contact(contacts.length)) {
      const surface = this.#registry.createSurface();
      this.#registry.readSurface(surface);
      contacts.push(Object.assign(surface, { speed: wire.number() }));
    }
    return contacts;
  }

  /** The volumes that it touches. */
  get volumes(): Collider<V, O>[] {
    return Array.from(this.raw.volumes(), (id) => this.#registry.find(id));
  }

  /** The collider in whose frame it moves: what it stands on, climbs or swims in, or last did. */
  get carrier(): Collider<V, O> | undefined {
    return this.#registry.findOptional(this.#details()[DETAILS.carrier]);
  }

  /** While it flies it goes where it wishes, up and down too, and still collides. */
  get flying(): boolean {
    return this.#details()[DETAILS.flying] === 1;
  }

  set flying(flying: boolean) {
    this.raw.set_flying(flag(flying, "flying"));
    raise(this.#publish());
  }

  /** While this is set, it flies through everything. */
  get noclip(): boolean {
    return this.#details()[DETAILS.noclip] === 1;
  }

  set noclip(noclip: boolean) {
    this.raw.set_noclip(flag(noclip, "noclip"));
  }

  /** The unit direction of its axis. */
  getUp<T extends Vector>(target: T): T {
    checkObject(target, "the target");
    this.#details();
    return wire.vector(target);
  }

  /** Its velocity relative to its carrier, which is what an animation should show. */
  getRelativeVelocity<T extends Vector>(target: T): T {
    return wire.vector(this.getUp(target));
  }

  /** A camera's place, eased over stairs and crouches. With a {@link FixedStep}, pass its `blend`. */
  getEye<T extends Vector>(target: T, blend = 1): T {
    const character = this.raw;
    checkObject(target, "the target");
    wire.start().put(inRange(blend, "blend", 0, 1));
    character.eye();
    return wire.start().vector(target);
  }

  /** The feet, `blend` of the way through the last step. */
  getFeet<T extends Vector>(target: T, blend = 1): T {
    return wire.vector(this.getEye(target, blend));
  }

  /** Puts its feet at `position`, at rest in the world, or at rest aboard a `vehicle` that is moving. */
  teleport(position: Vector, vehicle?: Collider<V, O>): void {
    const character = this.raw;
    wire.start().putVector(position, "position");
    wire.put(vehicle === undefined ? NaN : this.#registry.idOf(vehicle, "vehicle"));
    character.teleport(this.#registry.scene);
    raise(this.#publish());
  }

  /** Adds to its velocity in the next step, as knockback or a jump pad does. */
  addImpulse(change: Vector): void {
    const character = this.raw;
    wire.start().putVector(change, "an impulse");
    raise(character.add_impulse());
  }

  /** Whether it would have room with its feet at `position`. */
  fits(position: Vector = this.position): boolean {
    return this.#ask(position, 0).fits(this.#registry.scene);
  }

  /** Where it would stand if it were lowered from `position` by up to `depth`. */
  findFloor(position: Vector = this.position, depth = Infinity): V | undefined {
    return this.#answer(this.#ask(position, depth).find_floor(this.#registry.scene));
  }

  /** About the nearest place to `position` where it can stand, `within` a distance. It may take milliseconds. */
  nearestFloor(position: Vector = this.position, within = Infinity): V | undefined {
    return this.#answer(this.#ask(position, within).nearest_floor(this.#registry.scene));
  }

  /** Where, when and how fast it would next land with its input held, if that is `within` so many seconds. */
  lookAhead(within = 5, dt = 1 / 60): { position: V; time: number; speed: number } | undefined {
    this.sendInput();
    wire
      .start()
      .put(inRange(dt, "dt", 0, 1))
      .put(inRange(within, "within", 0, Infinity));
    const position = this.#answer(this.raw.look_ahead(this.#registry.scene));
    return position && { position, time: wire.number(), speed: wire.number() };
  }

  /** All that a step changes, as the bytes that postcard makes of Rust's `State`. */
  saveState(): Uint8Array {
    return this.raw.save_state();
  }

  /** It keeps its own collider, whichever the state names. */
  loadState(state: Uint8Array | ArrayBuffer): void {
    const before = this.saveState();
    this.raw.load_state(bytes(state, "a state"));
    const failure = this.#publish();
    if (failure) this.loadState(before);
    raise(failure);
  }

  /** The same for Rust's `Input`. */
  saveInput(): Uint8Array {
    this.sendInput();
    return this.raw.save_input();
  }

  loadInput(input: Uint8Array | ArrayBuffer): void {
    raw.load_input(bytes(input, "an input"));
    takeInput(this.input, this.#registry.createVector);
  }

  /** The same for Rust's `Settings`. */
  saveSettings(): Uint8Array {
    return withDraft(this.raw, {}, this.#registry, (draft) => draft.save());
  }

  loadSettings(settings: Uint8Array | ArrayBuffer): void {
    const draft = raw.Draft.load(bytes(settings, "settings"));
    try {
      this.#adopt(draft);
    } finally {
      draft.free();
    }
  }

  get isRemoved(): boolean {
    return !this.#raw;
  }

  /** Takes it out of its world, and frees its memory. */
  remove(): void {
    if (!this.#raw) return;
    this.#raw.free();
    this.#raw = undefined;
    this.#log.forgetListeners();
    this.#onRemove();
    this.collider?.remove();
  }

  /** The same as {@link remove}. */
  dispose(): void {
    this.remove();
  }

  /** @internal */
  get raw(): raw.Character {
    if (!this.#raw)
      throw new OctostepError("disposed", "the character has been removed, or its world disposed of");
    return this.#raw;
  }

  /** @internal A step has four parts, each of which is done for every character before the next. */
  sendInput(): void {
    const character = this.raw;
    putInput(this.input);
    raise(character.set_input());
  }

  /** @internal It returns an error, so that the others can still be served. */
  move(scene: raw.Scene): unknown {
    const failure = this.raw.step(scene);
    if (this.#followsUpright) this.#values = undefined;
    if (failure === undefined && this.input.jump === "pressed") this.input.jump = "held";
    return failure;
  }

  /** @internal */
  settle(hasMoved: boolean): unknown {
    const failure = this.#publish();
    (this as Writable<this>).turn = hasMoved ? wire.numbers[SUMMARY.turn] : 0;
    this.#log.read(this.raw, hasMoved ? wire.numbers[SUMMARY.events] | 0 : 0, this.#registry);
    return failure;
  }

  /** @internal */
  dispatch(): unknown {
    return this.#log.dispatch();
  }

  #adopt(draft: raw.Draft): void {
    this.raw.configure(draft);
    this.#values = undefined;
    raise(this.#publish());
  }

  #publish(): unknown {
    const self = this as Writable<this>;
    const failure = this.raw.publish(this.#registry.scene);
    wire.start().vector(this.position);
    wire.vector(this.velocity);
    const record = wire.numbers;
    self.status = STATUSES[record[SUMMARY.status] | 0];
    self.isCrouching = record[SUMMARY.isCrouching] === 1;
    if (!this.collider && !Number.isNaN(record[SUMMARY.collider])) {
      self.collider = Object.assign(this.#registry.admit(record[SUMMARY.collider]), {
        character: this,
        object: this.#object,
      });
    }
    return failure;
  }

  #details(): Float64Array {
    this.raw.details();
    return wire.start().numbers;
  }

  #ask(position: Vector, distance: number): raw.Character {
    wire
      .start()
      .putVector(position, "position")
      .put(inRange(distance, "the distance", 0, Infinity));
    return this.raw;
  }

  #answer(isFound: boolean): V | undefined {
    return isFound ? wire.start().vector(this.#registry.createVector()) : undefined;
  }
}
