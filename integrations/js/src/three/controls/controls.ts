import { Controls, type Object3D, Vector3 } from "three";

import type { Character, CharacterOptions } from "../../character.js";
import { LONGEST_FRAME } from "../../fixed-step.js";
import { checkObject, refuse, size } from "../../internal/check.js";
import { World } from "../../world.js";
import { Commands, type Device } from "./commands.js";
import { Gamepads } from "./gamepads.js";
import { defaultKeys, type KeyBindings, Keyboard } from "./keyboard.js";
import { Mouse } from "./mouse.js";
import { Touch } from "./touch.js";
import { View } from "./view.js";

/** As three.js's `PointerLockControls` has them, and `respawn` for a fall off the world. */
export type ControlsEvents = Record<"change" | "lock" | "unlock" | "respawn", unknown>;

/** Seconds of a fall between looks at whether the world is all above. */
const FALL_CHECK = 1.5;
const CHANGE = { type: "change" } as const;

const up = new Vector3();
const eye = new Vector3();

/**
 * Walks a camera through a world, by mouse and keys, by touch or by gamepad. Call {@link update} in each frame.
 *
 * It makes a character, at the world's start unless `options` has a position. The heading is the camera's own rotation,
 * so you can still call `camera.lookAt`.
 */
export class FirstPersonControls extends Controls<ControlsEvents> {
  readonly world: World<Vector3, Object3D>;
  readonly character: Character<Vector3, Object3D>;
  /** Where the feet go after a fall off the world. With `null`, it falls on. */
  respawnPoint: Vector3 | null;
  override keys: KeyBindings = defaultKeys();
  /** It multiplies how fast every device turns the view. */
  pointerSpeed = 1;
  /** How near to straight up, and how far from it, the view may go. */
  minPolarAngle = 0;
  maxPolarAngle = Math.PI;
  /** With `false`, a drag looks around, until you call {@link lock}. */
  lockOnClick = true;

  readonly #commands = new Commands();
  readonly #view = new View();
  #devices: Device[] = [];
  #connection: AbortController | undefined;
  #lastUpdate = NaN;
  #fallTime = 0;

  constructor(
    camera: Object3D,
    domElement: HTMLElement | null,
    world: World<Vector3, Object3D>,
    options: CharacterOptions<Vector3, Object3D> = {},
  ) {
    super(camera, null);
    if (!camera?.isObject3D) refuse("the first argument", "a camera", camera);
    if (domElement !== null) checkElement(domElement);
    if (!(world instanceof World)) refuse("the third argument", "a World", world);
    checkObject(options, "a character's options");
    const { position, id, object, ...settings } = options;
    const start = position ? undefined : world.findStart(settings);
    this.world = world;
    this.character = world.addCharacter({
      ...settings,
      id,
      object,
      position: position ?? start?.position ?? camera.position,
    });
    this.respawnPoint = new Vector3().copy(this.character.position);
    if (start) this.#view.face(camera.quaternion, start.facing);
    this.placeCamera();
    if (domElement) this.connect(domElement);
  }

  get isLocked(): boolean {
    return this.domElement != null && this.domElement.ownerDocument.pointerLockElement === this.domElement;
  }

  override connect(element: HTMLElement): void {
    checkElement(element);
    this.disconnect();
    this.domElement = element;
    const { signal } = (this.#connection = new AbortController());
    this.#devices = [Keyboard, Mouse, Touch, Gamepads].map((Device) => new Device(element, signal, this));
    let wasLocked = this.isLocked;
    const report = () => {
      if (wasLocked === this.isLocked) return;
      wasLocked = this.isLocked;
      this.dispatchEvent({ type: wasLocked ? "lock" : "unlock" });
    };
    element.ownerDocument.addEventListener("pointerlockchange", report, { signal });
  }

  override disconnect(): void {
    this.#connection?.abort();
    this.#devices = [];
  }

  /** Removes its listeners and its character. The world is yours to dispose of. */
  override dispose(): void {
    this.unlock();
    this.disconnect();
    this.character.remove();
  }

  lock(unadjustedMovement = false): void {
    // A browser refuses for a moment after Esc, and in some frames for good. A drag still looks around then.
    this.domElement?.requestPointerLock?.({ unadjustedMovement })?.catch(() => {});
  }

  unlock(): void {
    if (this.isLocked) this.domElement?.ownerDocument.exitPointerLock();
  }

  /** The unit direction of sight. */
  getDirection(target: Vector3): Vector3 {
    return target.set(0, 0, -1).applyQuaternion(this.object.quaternion);
  }

  /**
   * Reads the devices, steps the whole world once, and places the camera. Move your objects first. With no `delta` in
   * seconds, it keeps time itself. While it isn't `enabled`, the world goes on and the character stands.
   */
  override update(delta?: number): void {
    if (delta === undefined) {
      const now = performance.now() / 1000;
      delta = now - this.#lastUpdate || 0;
      this.#lastUpdate = now;
    }
    const dt = size(delta, "delta") > LONGEST_FRAME ? LONGEST_FRAME : delta;
    this.readInput(dt);
    this.step(dt);
    this.placeCamera();
  }

  /** The first part of {@link update}, for a loop of your own: it turns the camera, and sets the character's input. */
  readInput(delta: number): void {
    const commands = this.#commands;
    commands.clear();
    for (let index = 0; index < this.#devices.length; index++) this.#devices[index].addTo(commands, delta);
    if (!this.enabled) commands.clear();
    const rotation = this.object.quaternion;
    if (commands.yaw !== 0 || commands.pitch !== 0) {
      this.#view.turn(rotation, commands, this);
      this.dispatchEvent(CHANGE);
    }

    const { input, status } = this.character;
    const isFree = status === "swimming" || status === "flying" || this.character.noclip;
    // Field by field, because passing a float to a function may allocate.
    input.direction.x = commands.right;
    input.direction.y = 0;
    input.direction.z = -commands.forward;
    if (isFree) {
      const rise = Number(commands.holdsJump) - Number(commands.holdsCrouch);
      input.direction.applyQuaternion(rotation).addScaledVector(this.#view.up, rise);
    } else if (commands.right !== 0 || commands.forward !== 0) {
      this.#view.level(rotation, input.direction);
    }
    input.gait = commands.holdsCrouch && !isFree ? "crouch" : commands.holdsSprint ? "sprint" : "run";
    // A frame may have no step, so a press waits for one.
    if (commands.hasPressedJump) input.jump = "pressed";
    else if (input.jump !== "pressed") input.jump = commands.holdsJump ? "held" : "released";
  }

  /** The second part: it steps the world, turns the camera with any platform, and ends a fall off the world. */
  step(dt: number): void {
    const { character } = this;
    this.world.step(dt);
    // A listener may have disposed of the controls.
    if (character.isRemoved) return;
    this.#view.carry(this.object.quaternion, character.turn, character.getUp(up));
    this.#fallTime = character.status === "airborne" ? this.#fallTime + dt : 0;
    if (this.#fallTime > FALL_CHECK) this.#respawnIfLost();
  }

  /** The last part. With a `FixedStep`, pass its `blend`. */
  placeCamera(blend = 1): void {
    if (this.character.isRemoved || this.character.getEye(eye, blend).equals(this.object.position)) return;
    this.object.position.copy(eye);
    this.dispatchEvent(CHANGE);
  }

  #respawnIfLost(): void {
    const { character, respawnPoint } = this;
    this.#fallTime = 0;
    if (!respawnPoint || character.noclip || this.#view.up.y < 0.99) return;
    if (character.position.y >= Math.min(this.world.getBounds()?.min.y ?? Infinity, respawnPoint.y)) return;
    character.teleport(respawnPoint);
    this.dispatchEvent({ type: "respawn" });
  }
}

function checkElement(element: HTMLElement): void {
  if (!element?.ownerDocument) refuse("the element", "one such as renderer.domElement, or null", element);
}
