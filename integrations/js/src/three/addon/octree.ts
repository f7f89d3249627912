import {
  Box3,
  Layers,
  Matrix4,
  type Mesh,
  type Object3D,
  type Ray,
  type Sphere,
  Triangle,
  Vector3,
} from "three";

import type { CapsuleShape } from "../../geometry.js";
import { blame, checkObject, checkVector, inRange, refuse, size } from "../../internal/check.js";
import { positionsOf, wholeTriangles } from "../attributes.js";
import { raw, wire } from "./module.js";

/** The push that ends an overlap: `depth` along `normal`. */
export interface Intersection {
  normal: Vector3;
  depth: number;
}

export interface TriangleIntersection extends Intersection {
  point: Vector3;
}

export interface RayIntersection {
  distance: number;
  triangle: Triangle;
  position: Vector3;
}

/** A cell of the tree. */
export interface SubTree {
  box: Box3;
  subTrees: SubTree[];
}

const DEPTH_LIMIT = 16;
const MAX_COORDINATE = 100_000;
/** Metres that the addon adds under its box. */
const MARGIN = 0.01;
const NO_TAGS = new Uint16Array(0);

/** A stand-in for the `Octree` of three.js's addons. Its triangles have one side, as that one's do. */
export class Octree {
  box: Box3 | null | undefined;
  /** Around all the triangles. */
  bounds = new Box3();
  /** {@link fromGraphNode} takes only the meshes on these. */
  layers = new Layers();
  trianglesPerLeaf = 8;
  maxLevel = DEPTH_LIMIT;
  /** Those that wait for the next {@link build}. */
  triangles: Triangle[] = [];
  #raw: raw.Octree | undefined;
  /** By index: those that were added, and those that have been returned. A triangle is always the same object. */
  readonly #known = new Map<number, Triangle>();
  #subTrees: SubTree[] | undefined;

  constructor(box?: Box3 | null) {
    this.box = box;
  }

  addTriangle(triangle: Triangle): this {
    checkObject(triangle, "a triangle");
    const { a, b, c } = triangle;
    for (const corner of [a, b, c]) {
      checkVector(corner, "a triangle's corner");
      // One that no build could take would otherwise wait in the list, and stop them all.
      inRange(
        Math.max(...[corner.x, corner.y, corner.z].map(Math.abs)),
        "a corner's reach",
        0,
        MAX_COORDINATE,
      );
    }
    this.bounds.expandByPoint(a).expandByPoint(b).expandByPoint(c);
    this.triangles.push(triangle);
    return this;
  }

  /** Adds each mesh under `group`, and builds. As with the addon, instances, skins and morphs are left out. */
  fromGraphNode(group: Object3D): this {
    if (!group?.isObject3D) refuse("the graph's node", "an Object3D, such as gltf.scene", group);
    group.updateWorldMatrix(true, true);
    const meshes: Mesh[] = [];
    group.traverse(
      (object) => (object as Mesh).isMesh && this.layers.test(object.layers) && meshes.push(object as Mesh),
    );
    return this.#build(meshes);
  }

  build(): this {
    return this.#build([]);
  }

  calcBox(): this {
    this.box = this.bounds.clone();
    this.box.min.subScalar(MARGIN);
    return this;
  }

  /** The same as {@link build}. */
  split(level?: number): this;
  split(): this {
    return this.build();
  }

  /** Empties it, and frees its memory at once. Otherwise that is freed some time after the octree is garbage. */
  clear(): this {
    this.#raw?.free();
    this.#raw = this.#subTrees = undefined;
    this.#known.clear();
    this.bounds.makeEmpty();
    this.triangles.length = 0;
    this.box = null;
    return this;
  }

  /** The same as {@link clear}. */
  dispose(): void {
    this.clear();
  }

  capsuleIntersect(capsule: CapsuleShape): Intersection | false {
    return putCapsule(capsule) && this.#pushOut();
  }

  sphereIntersect(sphere: Sphere): Intersection | false {
    return putSphere(sphere) && this.#pushOut();
  }

  boxIntersect(box: Box3): Intersection | false {
    return putBox(box) && this.#pushOut();
  }

  /** The first front face along `ray`. */
  rayIntersect(ray: Ray): RayIntersection | false {
    putRay(ray);
    const index = this.#raw?.cast_ray() ?? -1;
    if (index < 0) return false;
    const distance = wire.start().number();
    const position = wire.vector(new Vector3());
    return { distance, triangle: this.#triangle(index), position };
  }

  /** Adds those that `capsule` touches to `triangles`, unless they are there. The next three are alike. */
  getCapsuleTriangles(capsule: CapsuleShape, triangles: Triangle[]): void {
    if (putCapsule(capsule)) this.#append(this.#raw?.touched_by_body(), triangles);
  }

  getSphereTriangles(sphere: Sphere, triangles: Triangle[]): void {
    if (putSphere(sphere)) this.#append(this.#raw?.touched_by_body(), triangles);
  }

  getBoxTriangles(box: Box3, triangles: Triangle[]): void {
    if (putBox(box)) this.#append(this.#raw?.touched_by_body(), triangles);
  }

  getRayTriangles(ray: Ray, triangles: Triangle[]): void {
    putRay(ray);
    this.#append(this.#raw?.crossed_by_ray(), triangles);
  }

  triangleCapsuleIntersect(capsule: CapsuleShape, triangle: Triangle): TriangleIntersection | false {
    return putCapsule(capsule) && pushFrom(triangle);
  }

  triangleSphereIntersect(sphere: Sphere, triangle: Triangle): TriangleIntersection | false {
    return putSphere(sphere) && pushFrom(triangle);
  }

  triangleBoxIntersect(box: Box3, triangle: Triangle): TriangleIntersection | false {
    return putBox(box) && pushFrom(triangle);
  }

  /** The cells, for helpers to draw. They are made when they are first asked for. */
  get subTrees(): SubTree[] {
    if (this.#subTrees) return this.#subTrees;
    const cells = this.#raw?.cells() ?? [];
    const lists: SubTree[][] = [[]];
    for (let at = 0; at < cells.length; at += 7) {
      const box = new Box3(new Vector3().fromArray(cells, at), new Vector3().fromArray(cells, at + 3));
      const depth = cells[at + 6];
      lists[depth].push({ box, subTrees: (lists[depth + 1] = []) });
    }
    return (this.#subTrees = lists[0]);
  }

  #build(meshes: readonly Mesh[]): this {
    const leafSize = Math.min(inRange(this.trianglesPerLeaf, "trianglesPerLeaf", 0, Infinity), 2 ** 30);
    const depth = Math.min(inRange(this.maxLevel, "maxLevel", 0, Infinity), DEPTH_LIMIT);
    wire.start();
    const tree = (this.#raw ??= new raw.Octree());
    const first = tree.count();
    try {
      raw.make_room(meshes.reduce((sum, mesh) => sum + cornersOf(mesh) / 3, first + this.triangles.length));
      addTriangles(tree, this.triangles);
      meshes.forEach((mesh) => addMesh(tree, mesh));
      tree.build(Math.max(1, leafSize), Math.max(1, depth));
    } catch (error) {
      tree.truncate(first);
      throw error;
    }
    wire.start().vector(this.bounds.min);
    wire.vector(this.bounds.max);
    this.triangles.splice(0).forEach((triangle, index) => this.#known.set(first + index, triangle));
    this.#subTrees = undefined;
    return this.calcBox();
  }

  #pushOut(): Intersection | false {
    if (!this.#raw?.push_out()) return false;
    const normal = wire.start().vector(new Vector3());
    const depth = normal.length();
    return { normal: normal.normalize(), depth };
  }

  #triangle(index: number): Triangle {
    let triangle = this.#known.get(index);
    if (!triangle) {
      this.#raw?.triangle(index);
      triangle = new Triangle(
        wire.start().vector(new Vector3()),
        wire.vector(new Vector3()),
        wire.vector(new Vector3()),
      );
      this.#known.set(index, triangle);
    }
    return triangle;
  }

  #append(indices: Iterable<number> = [], triangles: Triangle[]): void {
    if (!Array.isArray(triangles)) refuse("triangles", "an array", triangles);
    const present = new Set(triangles);
    for (const index of indices) {
      if (!present.has(this.#triangle(index))) triangles.push(this.#triangle(index));
    }
  }
}

function cornersOf({ geometry }: Mesh): number {
  const position = geometry.getAttribute("position");
  return position ? wholeTriangles((geometry.index ?? position).count) : 0;
}

function addTriangles(tree: raw.Octree, triangles: readonly Triangle[]): void {
  const positions = new Float64Array(9 * triangles.length);
  triangles.forEach(({ a, b, c }, index) => {
    [a, b, c].forEach(({ x, y, z }, corner) => positions.set([x, y, z], 9 * index + 3 * corner));
  });
  const mesh = new raw.Mesh(positions, undefined, NO_TAGS);
  wire.start().putMatrix(new Matrix4().elements, "the identity");
  tree.add_mesh(mesh);
}

function addMesh(tree: raw.Octree, mesh: Mesh): void {
  const [{ geometry }, corners] = [mesh, cornersOf(mesh)];
  if (corners === 0) return;
  try {
    const positions = positionsOf(geometry.getAttribute("position")) as Float64Array;
    // The glue copies from any array, though its types ask for one kind.
    const made = new raw.Mesh(positions, geometry.index?.array.subarray(0, corners) as Uint32Array, NO_TAGS);
    wire.start().putMatrix(mesh.matrixWorld.elements, "its matrix");
    tree.add_mesh(made);
  } catch (error) {
    throw blame(`mesh "${mesh.name}"`, error);
  }
}

// Each of these three puts a body on the wire, and says whether there is one. three.js has empty spheres and boxes.

function putCapsule(capsule: CapsuleShape): boolean {
  wire.start().put(0).putCapsule(capsule);
  return true;
}

function putBox(box: Box3): boolean {
  if (box?.isEmpty?.()) return false;
  wire.start().put(1).putBounds(box);
  return true;
}

function putSphere(sphere: Sphere): boolean {
  checkObject(sphere, "a sphere");
  if (sphere.radius < 0) return false;
  wire
    .start()
    .put(2)
    .putVector(sphere.center, "a sphere's center")
    .put(size(sphere.radius, "a sphere's radius"));
  return true;
}

function putRay(ray: Ray): void {
  checkObject(ray, "a ray");
  wire.start().putVector(ray.origin, "a ray's origin").putVector(ray.direction, "a ray's direction");
}

/** The push that `triangle` gives the body on the wire. */
function pushFrom(triangle: Triangle): TriangleIntersection | false {
  checkObject(triangle, "a triangle");
  for (const corner of [triangle.a, triangle.b, triangle.c]) wire.putVector(corner, "a triangle's corner");
  if (!raw.push_from_triangle()) return false;
  return {
    normal: wire.start().vector(new Vector3()),
    point: wire.vector(new Vector3()),
    depth: wire.number(),
  };
}
