// Controls on a wide floor, with no renderer. Time passes only when a test says so.

import { FirstPersonControls, World } from "octostep/three";
import { BoxGeometry, Mesh, PerspectiveCamera } from "three";

const world = new World(new Mesh(new BoxGeometry(999, 2, 999).translate(0, -1, 0)));
const camera = new PerspectiveCamera();
camera.rotation.order = "YXZ";
const controls = new FirstPersonControls(camera, document.querySelector("canvas"), world, {
  position: { x: 0, y: 0, z: 0 },
});
/** @type {string[]} */
const heard = [];
for (const type of /** @type {const} */ (["lock", "unlock"]))
  controls.addEventListener(type, () => heard.push(type));
controls.character.on("jumped", () => heard.push("jumped"));

/** Runs for a second, and says how things are then. */
export function second() {
  for (let frame = 0; frame < 60; frame++) controls.update(1 / 60);
  const round = (/** @type {number} */ value) => Math.round(100 * value) / 100 + 0;
  const { velocity, position } = controls.character;
  const [yaw, pitch, eye] = [camera.rotation.y, camera.rotation.x, camera.position.y - position.y].map(round);
  return { velocity: [velocity.x, velocity.z].map(round), yaw, pitch, eye, heard: heard.splice(0) };
}

Object.assign(window, { controls, second });
