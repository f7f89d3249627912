import type { Commands, Device, Preferences } from "./commands.js";

/** Radians for a pixel, as in three.js's `PointerLockControls`. */
const SENSITIVITY = 0.002;

interface Owner extends Preferences {
  readonly lockOnClick: boolean;
  readonly isLocked: boolean;
  lock(): void;
}

/** It looks around while the pointer is locked. Where that is off or isn't allowed, as in some frames, a drag does. */
export class Mouse implements Device {
  #x = 0;
  #y = 0;
  #isDragging = false;
  readonly #controls: Owner;

  constructor(element: HTMLElement, signal: AbortSignal, controls: Owner) {
    this.#controls = controls;
    const document = element.ownerDocument;
    const press = (event: PointerEvent) => {
      if (event.pointerType === "touch" || event.button !== 0 || !controls.enabled) return;
      this.#isDragging = true;
      if (controls.lockOnClick && !controls.isLocked) controls.lock();
    };
    const move = (event: PointerEvent) => {
      if (event.pointerType === "touch") return;
      this.#isDragging &&= (event.buttons & 1) === 1;
      if (!controls.enabled || !(controls.isLocked || this.#isDragging)) return;
      this.#x += event.movementX;
      this.#y += event.movementY;
    };
    element.addEventListener("pointerdown", press, { signal });
    document.addEventListener("pointermove", move, { signal });
  }

  addTo(commands: Commands): void {
    commands.yaw -= this.#x * SENSITIVITY * this.#controls.pointerSpeed;
    commands.pitch -= this.#y * SENSITIVITY * this.#controls.pointerSpeed;
    this.#x = this.#y = 0;
  }
}
