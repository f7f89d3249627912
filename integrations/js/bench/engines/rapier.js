// `KinematicCharacterController`, with gravity only while airborne, which suits it best.

import RAPIER from "@dimforge/rapier3d-compat";

import { DT, GRAVITY, HEIGHT, JUMP_SPEED, MAX_SLOPE, RADIUS, STEP, TERMINAL_SPEED } from "../subject.js";

await RAPIER.init();

/** Characters are in one group and meet only the other, so they ignore each other. */
const [LEVEL, CHARACTER] = [0x0001_ffff, 0x0002_0001];

/**
 * @param {import("../subject.js").Subject} subject
 * @returns {import("../subject.js").Engine}
 */
export function rapier({ positions, starts }) {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
  world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices).setCollisionGroups(LEVEL));
  // Only the level is in the broad phase, which is what this step fills.
  world.step();
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(STEP, 0.1, false);
  controller.enableSnapToGround(STEP);
  controller.setMaxSlopeClimbAngle(MAX_SLOPE);
  controller.setMinSlopeSlideAngle(MAX_SLOPE);
  const capsule = RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS).setCollisionGroups(CHARACTER);
  const characters = starts.map(() => ({
    collider: world.createCollider(capsule),
    rise: 0,
    isGrounded: false,
  }));
  const [feet, vector] = [starts.map((start) => start.clone()), starts[0].clone()];
  return {
    feet,
    tick(wishes) {
      characters.forEach((character, index) => {
        const { velocity, jumps } = wishes[index];
        if (character.isGrounded) character.rise = jumps ? JUMP_SPEED : 0;
        else character.rise = Math.max(character.rise - GRAVITY * DT, -TERMINAL_SPEED);
        character.collider.setTranslation(vector.copy(feet[index]).setY(feet[index].y + HEIGHT / 2));
        vector.copy(velocity).setY(character.rise).multiplyScalar(DT);
        controller.computeColliderMovement(character.collider, vector, undefined, CHARACTER);
        feet[index].add(controller.computedMovement());
        character.isGrounded = controller.computedGrounded() && character.rise <= 0;
      });
    },
    respawn(character, place) {
      feet[character].copy(place);
      characters[character].rise = 0;
    },
    dispose: () => world.free(),
  };
}
