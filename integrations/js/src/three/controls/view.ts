import { Euler, MathUtils, Quaternion, Vector3 } from "three";

/** Radians short of straight up or down, where a camera would lose its heading. */
const POLE_MARGIN = 0.01;

const angles = new Euler(0, 0, 0, "YXZ");
const turn = new Quaternion();

/** Turns a camera about a character's up, which may change. The camera's own rotation is all the heading there is. */
export class View {
  readonly up = new Vector3(0, 1, 0);
  /** Takes Y to `up`. It is carried along as that changes, so a walk round a planet doesn't spin at a pole. */
  readonly #frame = new Quaternion();

  /** Turns left and up, to no more than the angles from straight up that three.js's controls call polar. */
  turn(
    rotation: Quaternion,
    by: { yaw: number; pitch: number },
    limits: { minPolarAngle: number; maxPolarAngle: number },
  ): void {
    this.#read(rotation);
    const lowest = Math.PI / 2 - Math.min(limits.maxPolarAngle, Math.PI - POLE_MARGIN);
    const highest = Math.PI / 2 - Math.max(limits.minPolarAngle, POLE_MARGIN);
    angles.x = MathUtils.clamp(angles.x + by.pitch, lowest, highest);
    angles.y += by.yaw;
    rotation.multiplyQuaternions(this.#frame, turn.setFromEuler(angles));
  }

  /** Turns with a platform, and leans as up has. */
  carry(rotation: Quaternion, yaw: number, up: Vector3): void {
    if (yaw !== 0) rotation.premultiply(turn.setFromAxisAngle(this.up, yaw));
    if (up.equals(this.up)) return;
    turn.setFromUnitVectors(this.up, up);
    rotation.premultiply(turn);
    this.#frame.premultiply(turn).normalize();
    this.up.copy(up);
  }

  /** Turns `wish`, which is along the camera's axes, into the world's with the pitch left out. */
  level(rotation: Quaternion, wish: Vector3): Vector3 {
    this.#read(rotation);
    angles.x = angles.z = 0;
    return wish.applyQuaternion(turn.setFromEuler(angles).premultiply(this.#frame));
  }

  face(rotation: Quaternion, direction: Vector3): void {
    rotation.setFromEuler(angles.set(0, Math.atan2(-direction.x, -direction.z), 0)).premultiply(this.#frame);
  }

  #read(rotation: Quaternion): void {
    angles.setFromQuaternion(turn.copy(this.#frame).invert().multiply(rotation));
  }
}
