import { Character } from "./character.js";
import type { Collider } from "./collider.js";
import type { Bounds, Probe, Vector } from "./geometry.js";
import type { Hit } from "./hit.js";
import { bytes, checkKeys, indexIn, inRange, layerBits, list, refuse, wholes } from "./internal/check.js";
import { raw, wire } from "./internal/module.js";
import { Registry } from "./internal/registry.js";
import { LAST_TAG } from "./internal/shapes.js";
import type { Snapshot } from "./snapshot.js";

/** What a query may hit. By default that is every solid and character that is switched on. */
export interface Filter<V extends Vector = Vector, O = unknown> {
  /** Only colliders on one of these layers. */
  layers?: number;
  /** None of these. A ray from a character's eye needs that, since it starts inside the capsule. */
  exclude?: readonly (Collider<V, O> | Character<V, O>)[];
  /** No surface with one of these tags. */
  ignoredTags?: readonly number[];
  /** As they were then, to judge a shot as the shooter saw it. */
  asOf?: Pick<Snapshot<V, O>, "scene">;
}

export interface RangeFilter<V extends Vector = Vector, O = unknown> extends Filter<V, O> {
  /** In metres; no limit. */
  maxDistance?: number;
}

export interface CastFilter<V extends Vector = Vector, O = unknown> extends Filter<V, O> {
  /** An overlap at the start is a hit, unless this says that only going deeper is. */
  startOverlap?: (typeof START_OVERLAPS)[number];
}

const START_OVERLAPS = ["hit", "ignoreIfLeaving"] as const;
const KEYS = ["layers", "exclude", "ignoredTags", "asOf"];
const RANGE_KEYS = [...KEYS, "maxDistance"];
const CAST_KEYS = [...KEYS, "startOverlap"];
/** Places in a hit's record, after the part that every surface has. */
const HIT = { distance: 12, depth: 13, isBack: 14 } as const;
const ALL_LAYERS = 2 ** 32 - 1;
const EVERYTHING = Object.freeze({});

/** The questions that a world answers. Triangles are hit from both sides, and volumes only by {@link volumesAt}. */
export abstract class Queries<V extends Vector, O> {
  /** @internal */
  readonly registry: Registry<V, O>;
  readonly #search: raw.Search;
  #isNarrowed = false;

  protected constructor(createVector: () => V) {
    this.registry = new Registry(createVector);
    this.#search = new raw.Search();
  }

  /** The first surface along a ray. `direction` may have any length but zero. */
  castRay(origin: Vector, direction: Vector, filter?: RangeFilter<V, O>): Hit<V, O> | undefined {
    return this.#first(this.#search.cast_ray(this.#askAlong(origin, direction, filter)));
  }

  /** Every surface along a ray, nearest first. */
  castRayAll(origin: Vector, direction: Vector, filter?: RangeFilter<V, O>): Hit<V, O>[] {
    return this.#all(this.#search.cast_ray_all(this.#askAlong(origin, direction, filter)));
  }

  /** Whether a ray meets anything. It is quicker than {@link castRay}, for lines of sight. */
  blocksRay(origin: Vector, direction: Vector, filter?: RangeFilter<V, O>): boolean {
    return this.#search.blocks_ray(this.#askAlong(origin, direction, filter));
  }

  /** The first surface that a sphere, capsule or box touches as it moves by `motion`. */
  castShape(shape: Probe, motion: Vector, filter?: CastFilter<V, O>): Hit<V, O> | undefined {
    const scene = this.#ask(filter, CAST_KEYS);
    wire.putProbe(shape).putVector(motion, "motion");
    wire.put(indexIn(START_OVERLAPS, filter?.startOverlap ?? "hit", "startOverlap"));
    return this.#first(this.#search.cast(scene));
  }

  /** Every surface that a shape touches, deepest first. */
  contacts(shape: Probe, filter?: Filter<V, O>): Hit<V, O>[] {
    return this.#all(this.#search.contacts(this.#askAbout(shape, filter)));
  }

  deepestContact(shape: Probe, filter?: Filter<V, O>): Hit<V, O> | undefined {
    return this.#first(this.#search.deepest_contact(this.#askAbout(shape, filter)));
  }

  overlaps(shape: Probe, filter?: Filter<V, O>): boolean {
    return this.#search.deepest_contact(this.#askAbout(shape, filter));
  }

  closestPoint(point: Vector, filter?: RangeFilter<V, O>): Hit<V, O> | undefined {
    const scene = this.#ask(filter, RANGE_KEYS);
    wire.putVector(point, "point").put(maxDistanceOf(filter));
    return this.#first(this.#search.closest_point(scene));
  }

  /** The volumes that a shape is at least partly in. A point is a sphere with no radius. */
  volumesAt(shape: Probe, filter?: Filter<V, O>): Collider<V, O>[] {
    return Array.from(this.#search.volumes_at(this.#askAbout(shape, filter)), (id) => this.registry.find(id));
  }

  /** How far a shape gets when it slides along what it meets, as a carried crate does. */
  slide(shape: Probe, motion: Vector, filter?: Filter<V, O>): V {
    const scene = this.#askAbout(shape, filter);
    wire.putVector(motion, "motion");
    this.#search.slide(scene);
    return wire.start().vector(this.registry.createVector());
  }

  /** The move that gets a shape out of all that it overlaps. */
  pushOut(shape: Probe, filter?: Filter<V, O>): V {
    this.#search.push_out(this.#askAbout(shape, filter));
    return wire.start().vector(this.registry.createVector());
  }

  /** The solid triangles in or close by a box, for a navmesh or decals: nine coordinates for each. */
  trianglesInBox(box: Bounds, filter?: Filter<V, O>): Float32Array {
    const scene = this.#ask(filter, KEYS);
    wire.putBounds(box);
    return this.#search.triangles_in_box(scene);
  }

  /** Frees its memory at once. Otherwise that is freed some time after the world is garbage. */
  dispose(): void {
    if (this.registry.isDisposed) return;
    this.#search.free();
    this.registry.dispose();
  }

  /** Starts a query's record. */
  #ask(filter: Filter<V, O> = EVERYTHING, keys: readonly string[]): raw.Scene {
    const scene = this.registry.scene;
    if (filter !== EVERYTHING) checkKeys(filter, keys, "a filter");
    if (this.#isNarrowed || filter.exclude || filter.ignoredTags || filter.asOf) this.#narrow(filter);
    wire.start().put(filter.layers === undefined ? ALL_LAYERS : layerBits(filter.layers, "layers"));
    return scene;
  }

  #narrow({ exclude = [], ignoredTags = [], asOf }: Filter<V, O>): void {
    const ids: number[] = [];
    for (const item of list(exclude, "exclude")) {
      const collider = item instanceof Character ? item.collider : item;
      if (collider || !item) ids.push(this.registry.idOf(collider as Collider<V, O>, "each of exclude"));
    }
    wholes(ignoredTags, "ignoredTags", 0, LAST_TAG);
    // The glue copies from any array, though its types ask for typed ones.
    this.#search.narrow(ids as never, ignoredTags as never, asOf && bytes(asOf.scene, "asOf.scene"));
    this.#isNarrowed = ids.length + ignoredTags.length > 0 || asOf !== undefined;
  }

  #askAlong(origin: Vector, direction: Vector, filter: RangeFilter<V, O> | undefined): raw.Scene {
    const scene = this.#ask(filter, RANGE_KEYS);
    wire
      .putVector(origin, "a ray's origin")
      .putVector(direction, "a ray's direction")
      .put(maxDistanceOf(filter));
    if (direction.x === 0 && direction.y === 0 && direction.z === 0) {
      refuse("a ray's direction", "longer than zero", direction);
    }
    return scene;
  }

  #askAbout(shape: Probe, filter: Filter<V, O> | undefined): raw.Scene {
    const scene = this.#ask(filter, KEYS);
    wire.putProbe(shape);
    return scene;
  }

  #first(isHit: boolean): Hit<V, O> | undefined {
    return isHit ? this.#readHit() : undefined;
  }

  #all(count: number): Hit<V, O>[] {
    return Array.from({ length: count }, (_, index) => {
      this.#search.hit(index);
      return this.#readHit();
    });
  }

  #readHit(): Hit<V, O> {
    const { createVector } = this.registry;
    const hit: Hit<V, O> = {
      point: createVector(),
      normal: createVector(),
      faceNormal: createVector(),
      collider: undefined as never,
      triangle: -1,
      tag: 0,
      object: undefined,
      instanceId: undefined,
      distance: wire.start().numbers[HIT.distance],
      depth: wire.numbers[HIT.depth],
      side: wire.numbers[HIT.isBack] === 1 ? "back" : "front",
    };
    this.registry.readSurface(hit);
    return hit;
  }
}

function maxDistanceOf(filter: { maxDistance?: number } | undefined): number {
  return filter?.maxDistance === undefined
    ? Infinity
    : inRange(filter.maxDistance, "maxDistance", 0, Infinity);
}
