export * from "./exports.js";
export { World, type WorldOptions } from "./world.js";
