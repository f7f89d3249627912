// Move and push out, in five substeps, which is how three.js's own game example uses its octree.

import { Vector3 } from "three";
import { Capsule } from "three/addons/math/Capsule.js";

import { DT, GRAVITY, HEIGHT, JUMP_SPEED, RADIUS } from "../subject.js";

const SUBSTEPS = 5;
/** The upward part of a push that counts as floor. */
const FLOOR = 0.15;

/**
 * @param {import("../subject.js").Subject} subject
 * @param {Pick<import("three/addons/math/Octree.js").Octree, "capsuleIntersect">} octree
 * @returns {import("../subject.js").Engine}
 */
export function pushOut({ starts }, octree) {
  const standing = (/** @type {Vector3} */ feet) => {
    const capsule = new Capsule(new Vector3(0, RADIUS, 0), new Vector3(0, HEIGHT - RADIUS, 0), RADIUS);
    capsule.translate(feet);
    return { capsule, velocity: new Vector3(), isOnFloor: false };
  };
  const [players, feet, move] = [starts.map(standing), starts.map((start) => start.clone()), new Vector3()];
  return {
    feet,
    tick(wishes) {
      players.forEach((player, index) => {
        const [{ capsule, velocity }, wish] = [player, wishes[index]];
        velocity.set(
          wish.velocity.x,
          wish.jumps && player.isOnFloor ? JUMP_SPEED : velocity.y,
          wish.velocity.z,
        );
        for (let substep = 0; substep < SUBSTEPS; substep++) {
          velocity.y -= (GRAVITY * DT) / SUBSTEPS;
          capsule.translate(move.copy(velocity).multiplyScalar(DT / SUBSTEPS));
          const push = octree.capsuleIntersect(capsule);
          player.isOnFloor = push ? push.normal.y >= FLOOR : false;
          if (!push) continue;
          if (player.isOnFloor) velocity.y = Math.max(velocity.y, 0);
          else velocity.projectOnPlane(push.normal);
          capsule.translate(push.normal.multiplyScalar(push.depth));
        }
        feet[index].copy(capsule.start).y -= RADIUS;
      });
    },
    respawn: (character, feet) => void (players[character] = standing(feet)),
    dispose() {},
  };
}
