import type { Commands, Device, Preferences } from "./commands.js";

/** A share of a stick's reach. A stick at rest is seldom quite centred. */
const DEAD_ZONE = 0.15;
/** Radians a second, with the right stick at its edge. */
const TURN_RATE = 3;
/** In the standard mapping: the bottom and right face buttons, and a click of the left stick. */
const [JUMP, CROUCH, SPRINT] = [0, 1, 10];

/** The left stick walks and the right one looks, on every pad with the standard mapping. */
export class Gamepads implements Device {
  readonly #navigator: Navigator | undefined;
  readonly #controls: Preferences;
  /** Asking for the pads allocates, so that waits until there is one. */
  #hasAny = true;
  #heldJump = false;

  constructor(element: HTMLElement, signal: AbortSignal, controls: Preferences) {
    const window = element.ownerDocument.defaultView;
    [this.#navigator, this.#controls] = [window?.navigator, controls];
    window?.addEventListener("gamepadconnected", () => (this.#hasAny = true), { signal });
  }

  addTo(commands: Commands, delta: number): void {
    if (!this.#hasAny) return;
    const pads = this.#pads();
    this.#hasAny = pads.length > 0;
    const holds = (button: number) => pads.some((pad) => pad.buttons[button]?.pressed);
    for (const { axes } of pads) {
      const walk = pastDeadZone(axes[0], axes[1]);
      commands.right += axes[0] * walk;
      commands.forward -= axes[1] * walk;
      const turn = pastDeadZone(axes[2], axes[3]) * TURN_RATE * this.#controls.pointerSpeed * delta;
      commands.yaw -= axes[2] * turn;
      commands.pitch -= axes[3] * turn;
    }
    commands.hasPressedJump ||= holds(JUMP) && !this.#heldJump;
    this.#heldJump = holds(JUMP);
    commands.holdsJump ||= this.#heldJump;
    commands.holdsCrouch ||= holds(CROUCH);
    commands.holdsSprint ||= holds(SPRINT);
  }

  #pads(): Gamepad[] {
    try {
      return (
        this.#navigator?.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === "standard") ?? []
      );
    } catch {
      // An insecure page has no such method, and a frame may be forbidden to call it.
      return [];
    }
  }
}

/** What to multiply a stick's axes by, so that their length grows from zero at the dead zone's edge. */
function pastDeadZone(x: number, y: number): number {
  const length = Math.hypot(x, y);
  return length > DEAD_ZONE ? (Math.min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length : 0;
}
