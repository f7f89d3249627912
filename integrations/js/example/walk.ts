// All that the example asks of Octostep.

import { FirstPersonControls, World, WorldHelper } from "octostep/three";
import {
  type AnimationClip,
  AnimationMixer,
  type Camera,
  Color,
  type Mesh,
  type Object3D,
  Scene,
  Texture,
} from "three";

export interface Model {
  name: string;
  scene: Object3D;
  animations: AnimationClip[];
}

/** A brisk walker, narrow enough for a real door and with a real stair's step. */
const VISITOR = {
  preset: "walking",
  speed: 2.4,
  sprintSpeed: 4.5,
  acceleration: 15,
  jumpSpeed: 3.5,
  mantle: {},
} as const;

export class Walk {
  readonly model: Model;
  readonly scene = new Scene();
  readonly world: World;
  readonly controls: FirstPersonControls;
  /** What the visitor should be told. */
  readonly notes: string[] = [];
  showsLines = false;
  readonly #mixer: AnimationMixer;
  readonly #lines: WorldHelper;

  /** With no `scale`, it takes the one that the model's doors, stairs and ceilings suggest. */
  constructor(model: Model, camera: Camera, canvas: HTMLElement, scale?: number) {
    this.model = model;
    this.world = worldAt(model, scale ?? 1);
    const advice = scale === undefined ? this.world.adviseScale() : undefined;
    if (advice) {
      this.world.dispose();
      this.world = worldAt(model, advice.factor);
      this.notes.push(`It was scaled by ${advice.factor}: ${advice.reason}`);
    }
    this.notes.push(...this.world.warnings.slice(0, 3));

    this.controls = new FirstPersonControls(camera, canvas, this.world, VISITOR);
    if (!this.controls.character.findFloor()) {
      this.controls.character.flying = true;
      this.notes.push("It has no floor with room to stand, so you are flying");
    }
    this.#mixer = new AnimationMixer(model.scene);
    for (const clip of model.animations) this.#mixer.clipAction(clip).play();
    this.#lines = new WorldHelper(this.world, { characters: false, surfaces: 2 });
    this.scene.add(model.scene, this.#lines);
    this.scene.background = new Color(0xa9cbea);
  }

  update(delta: number): void {
    // The controls count only a tenth of a second of a stalled frame, and platforms must keep in step with them.
    this.#mixer.update(Math.min(delta, 0.1));
    this.controls.update(delta);
    this.#lines.visible = this.showsLines;
    if (this.showsLines) this.#lines.update();
  }

  dispose(): void {
    for (const part of [this.controls, this.#lines, this.world]) part.dispose();
  }
}

function worldAt({ scene, animations }: Model, scale: number): World {
  if (!(scale > 0)) throw new Error("it must be more than zero");
  const before = scene.scale.x;
  scene.scale.setScalar(scale);
  try {
    const world = new World(scene, { animations });
    if (!world.getBounds()) throw new Error("it has nothing to collide with");
    return world;
  } catch (error) {
    scene.scale.setScalar(before);
    throw error;
  }
}

/** Frees what the graphics card holds of it. */
export function disposeModel({ scene }: Model): void {
  scene.traverse((object) => {
    const { geometry, material } = object as Partial<Mesh>;
    geometry?.dispose();
    for (const each of [material ?? []].flat()) {
      for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
      each.dispose();
    }
  });
}
