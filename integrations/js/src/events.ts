import type { Collider } from "./collider.js";
import type { Vector } from "./geometry.js";
import { indexIn, refuse } from "./internal/check.js";
import { type raw, wire } from "./internal/module.js";
import type { Registry } from "./internal/registry.js";

/** What each type of event says. */
export interface EventDetails<V extends Vector = Vector, O = unknown> {
  /** From the ground, the air, a wall, a ladder or water. */
  jumped: unknown;
  /** `speed` is how fast it was falling, relative to that ground. */
  landed: { speed: number };
  /** It went up a stair, or down one if `rise` is negative. */
  stepped: { rise: number };
  hitCeiling: unknown;
  /** It is inside still geometry, with no free place near. Sent on every such step. */
  stuck: unknown;
  /** A collider that moves is squeezing it. Sent on every such step. */
  crushed: { collider: Collider<V, O> };
  /** It began to touch a volume. */
  entered: { collider: Collider<V, O> };
  /** It stopped touching one, or that has been removed. */
  exited: { collider: Collider<V, O> };
  /** It shoves another character, by its mass. Sent on every such step, as the next two are. */
  shoved: { collider: Collider<V, O> };
  shovedBy: { collider: Collider<V, O> };
  /** It is climbing onto a ledge. */
  mantling: { rise: number };
}

export type EventType = keyof EventDetails;

/** Something that happened to a character. The next step uses the object again, so copy what you keep. */
export type CharacterEvent<V extends Vector = Vector, O = unknown, T extends EventType = EventType> = {
  [Type in T]: { readonly type: Type } & Readonly<EventDetails<V, O>[Type]>;
}[T];

/** In the module's order. */
// prettier-ignore
const TYPES: readonly EventType[] = [
  "jumped", "landed", "stepped", "hitCeiling", "stuck", "crushed", "entered", "exited", "shoved", "shovedBy", "mantling",
];

interface Slot<V extends Vector, O> {
  type: EventType;
  speed: number;
  rise: number;
  collider: Collider<V, O> | undefined;
}

/** @internal One character's events and listeners. */
export class EventLog<V extends Vector, O> {
  /** For each length, a list of the first so many slots. Emptying and refilling one array would allocate. */
  readonly #lists: Slot<V, O>[][] = [[]];
  #listeners: { type: EventType; listener: (event: never) => void }[] = [];
  #current = this.#lists[0];

  get events(): readonly CharacterEvent<V, O>[] {
    return this.#current as CharacterEvent<V, O>[];
  }

  read(character: raw.Character, count: number, registry: Registry<V, O>): void {
    if (count >= this.#lists.length || !this.#lists[count]) this.#makeList(count);
    this.#current = this.#lists[count];
    for (let index = 0; index < count; index++) {
      character.event(index);
      const slot = this.#current[index];
      const record = wire.start().numbers;
      slot.type = TYPES[record[0] | 0];
      slot.speed = slot.type === "landed" ? record[1] : 0;
      slot.rise = slot.type === "landed" ? 0 : record[1];
      slot.collider = Number.isNaN(record[2]) ? undefined : registry.find(record[2]);
    }
  }

  #makeList(count: number): void {
    const longest = this.#lists[this.#lists.length - 1];
    const createSlot = (): Slot<V, O> => ({ type: "jumped", speed: NaN, rise: NaN, collider: undefined });
    this.#lists[count] = Array.from({ length: count }, (_, index) => longest[index] ?? createSlot());
  }

  listen(type: EventType, listener: (event: never) => void): () => void {
    indexIn(TYPES, type, "an event's type");
    if (typeof listener !== "function") refuse("a listener", "a function", listener);
    const entry = { type, listener };
    // The list is replaced and never changed, so that a listener may add or remove one.
    this.#listeners = [...this.#listeners, entry];
    return () => void (this.#listeners = this.#listeners.filter((other) => other !== entry));
  }

  /** Returns the first error that a listener threw. The others are still called, since an event comes only once. */
  dispatch(): unknown {
    let failure: unknown;
    for (let index = 0; index < this.#current.length; index++) {
      const event = this.#current[index];
      const listeners = this.#listeners;
      for (let next = 0; next < listeners.length; next++) {
        try {
          if (listeners[next].type === event.type) listeners[next].listener(event as never);
        } catch (error) {
          failure ??= error;
        }
      }
    }
    return failure;
  }

  forgetListeners(): void {
    this.#listeners = [];
  }
}
