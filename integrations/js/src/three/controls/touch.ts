import type { Commands, Device, Preferences } from "./commands.js";

/** Pixels that the left thumb moves for full speed. At twice that it sprints. */
const STICK_RADIUS = 50;
/** Radians for a pixel of the right thumb. */
const SENSITIVITY = 0.005;
/** A touch that is over within so many milliseconds and pixels is a tap. */
const TAP_TIME = 250;
const TAP_DISTANCE = 10;

interface Finger {
  first: PointerEvent;
  last: PointerEvent;
  hasStrayed: boolean;
}

/** A thumb on the left half is a stick, centred where it came down. One on the right looks around, and a tap jumps. */
export class Touch implements Device {
  #stick: Finger | undefined;
  #look: Finger | undefined;
  #x = 0;
  #y = 0;
  #hasTapped = false;
  readonly #controls: Preferences;

  constructor(element: HTMLElement, signal: AbortSignal, controls: Preferences) {
    this.#controls = controls;
    // Otherwise the browser takes a drag for itself, to scroll.
    const { touchAction } = element.style;
    element.style.touchAction = "none";
    signal.addEventListener("abort", () => (element.style.touchAction = touchAction));
    element.addEventListener("pointerdown", (event) => this.#start(event, element), { signal });
    element.addEventListener("pointermove", (event) => this.#move(event), { signal });
    element.addEventListener("pointerup", (event) => this.#end(event), { signal });
    element.addEventListener("pointercancel", (event) => this.#end(event), { signal });
  }

  addTo(commands: Commands): void {
    if (this.#stick) {
      const { first, last } = this.#stick;
      const right = (last.clientX - first.clientX) / STICK_RADIUS;
      const forward = (first.clientY - last.clientY) / STICK_RADIUS;
      commands.right += right;
      commands.forward += forward;
      commands.holdsSprint ||= right * right + forward * forward > 2 * 2;
    }
    commands.yaw -= this.#x * SENSITIVITY * this.#controls.pointerSpeed;
    commands.pitch -= this.#y * SENSITIVITY * this.#controls.pointerSpeed;
    commands.hasPressedJump ||= this.#hasTapped;
    this.#x = this.#y = 0;
    this.#hasTapped = false;
  }

  #start(event: PointerEvent, element: HTMLElement): void {
    if (event.pointerType !== "touch" || !this.#controls.enabled) return;
    const { left, width } = element.getBoundingClientRect();
    const finger = { first: event, last: event, hasStrayed: false };
    if (event.clientX < left + width / 2) this.#stick ??= finger;
    else this.#look ??= finger;
  }

  #move(event: PointerEvent): void {
    if (this.#stick?.first.pointerId === event.pointerId) this.#stick.last = event;
    const look = this.#look;
    if (look?.first.pointerId !== event.pointerId) return;
    this.#x += event.clientX - look.last.clientX;
    this.#y += event.clientY - look.last.clientY;
    look.last = event;
    look.hasStrayed ||=
      Math.hypot(event.clientX - look.first.clientX, event.clientY - look.first.clientY) > TAP_DISTANCE;
  }

  #end(event: PointerEvent): void {
    if (this.#stick?.first.pointerId === event.pointerId) this.#stick = undefined;
    const look = this.#look;
    if (look?.first.pointerId !== event.pointerId) return;
    const isBrief = event.timeStamp - look.first.timeStamp < TAP_TIME;
    this.#hasTapped ||= event.type === "pointerup" && isBrief && !look.hasStrayed;
    this.#look = undefined;
  }
}
