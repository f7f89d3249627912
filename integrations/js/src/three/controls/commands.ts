/** What the player asks for in one frame. Each device adds its share. */
export class Commands {
  /** From -1 to 1 each. */
  right = 0;
  forward = 0;
  /** Radians to the left, and upward. */
  yaw = 0;
  pitch = 0;
  /** Whether jump has gone down since the last frame. A tap may be over within one. */
  hasPressedJump = false;
  holdsJump = false;
  holdsSprint = false;
  holdsCrouch = false;

  clear(): void {
    this.right = this.forward = this.yaw = this.pitch = 0;
    this.hasPressedJump = this.holdsJump = this.holdsSprint = this.holdsCrouch = false;
  }
}

/** A source of commands. Its listeners last until the signal that it was made with is aborted. */
export interface Device {
  /** Adds what has happened in the last `delta` seconds, and forgets it. */
  addTo(commands: Commands, delta: number): void;
}

/** What devices need of the controls. */
export interface Preferences {
  readonly enabled: boolean;
  readonly pointerSpeed: number;
}
