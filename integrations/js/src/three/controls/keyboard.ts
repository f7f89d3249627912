import type { Commands, Device, Preferences } from "./commands.js";

/** For each action, the `code`s of its keys. Those name places, so WASD is the same shape on any layout. */
export type KeyBindings = Record<
  "forward" | "back" | "left" | "right" | "jump" | "sprint" | "crouch",
  string[]
>;

export function defaultKeys(): KeyBindings {
  return {
    forward: ["KeyW", "ArrowUp"],
    back: ["KeyS", "ArrowDown"],
    left: ["KeyA", "ArrowLeft"],
    right: ["KeyD", "ArrowRight"],
    jump: ["Space"],
    sprint: ["ShiftLeft", "ShiftRight"],
    // Not Control, because with W that closes the tab.
    crouch: ["KeyC"],
  };
}

export class Keyboard implements Device {
  readonly #down = new Set<string>();
  readonly #controls: Preferences & { keys: KeyBindings };
  #hasPressedJump = false;

  constructor(element: HTMLElement, signal: AbortSignal, controls: Preferences & { keys: KeyBindings }) {
    this.#controls = controls;
    const document = element.ownerDocument;
    document.addEventListener("keydown", (event) => this.#press(event, element), { signal });
    document.addEventListener("keyup", (event) => this.#down.delete(event.code), { signal });
    // A key that is let go in another window sends nothing here.
    document.defaultView?.addEventListener("blur", () => this.#down.clear(), { signal });
  }

  addTo(commands: Commands): void {
    const { keys } = this.#controls;
    commands.forward += this.#axis(keys.forward, keys.back);
    commands.right += this.#axis(keys.right, keys.left);
    commands.holdsJump ||= this.#holds(keys.jump);
    commands.holdsSprint ||= this.#holds(keys.sprint);
    commands.holdsCrouch ||= this.#holds(keys.crouch);
    commands.hasPressedJump ||= this.#hasPressedJump;
    this.#hasPressedJump = false;
  }

  #press(event: KeyboardEvent, element: HTMLElement): void {
    const { enabled, keys } = this.#controls;
    // On a Mac no key is reported as let go while Command is down.
    if (event.metaKey) this.#down.clear();
    const isBound = Object.values(keys).some((codes) => codes.includes(event.code));
    const isLocked = element.ownerDocument.pointerLockElement === element;
    if (!enabled || !isBound || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!isLocked && isMeantForThePage(event)) return;
    event.preventDefault();
    this.#down.add(event.code);
    this.#hasPressedJump ||= keys.jump.includes(event.code) && !event.repeat;
  }

  #axis(more: readonly string[], less: readonly string[]): number {
    return Number(this.#holds(more)) - Number(this.#holds(less));
  }

  #holds(codes: readonly string[]): boolean {
    for (let index = 0; index < codes.length; index++) if (this.#down.has(codes[index])) return true;
    return false;
  }
}

function isMeantForThePage(event: KeyboardEvent): boolean {
  const target = event.composedPath()[0] as Partial<HTMLElement>;
  const takesAnyKey = target.isContentEditable || target.matches?.("input, textarea, select");
  return takesAnyKey || (event.code === "Space" && target.matches?.("button, summary")) || false;
}
