import { World } from "octostep/three";

import { DT } from "../subject.js";

/**
 * @param {import("../subject.js").Subject} subject
 * @returns {import("../subject.js").Engine}
 */
export function octostep({ scene, starts }) {
  const world = new World(scene);
  const instant = { acceleration: Infinity, airAcceleration: Infinity, airSpeed: Infinity };
  const characters = starts.map((position) => world.addCharacter({ position, layers: 0, ...instant }));
  return {
    feet: characters.map((character) => character.position),
    tick(wishes) {
      characters.forEach(({ input, status }, index) => {
        input.velocity = wishes[index].velocity;
        input.jump = wishes[index].jumps && status === "grounded" ? "pressed" : "released";
      });
      world.step(DT);
    },
    respawn: (character, feet) => characters[character].teleport(feet),
    dispose: () => world.dispose(),
  };
}
