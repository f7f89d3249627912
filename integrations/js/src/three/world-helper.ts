import { BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments } from "three";

import { type DebugLines, LINE_KINDS, type LineOptions } from "../lines.js";

const COLORS: Record<(typeof LINE_KINDS)[number], number> = {
  box: 0x888888,
  volume: 0x33ccff,
  character: 0xffffff,
  tested: 0xffcc33,
  contact: 0xff33cc,
  normal: 0xffff33,
  walkable: 0x33ee66,
  steep: 0xff5533,
};

interface Drawable {
  debugLines(options: LineOptions): DebugLines;
}

/** Draws a world's debug lines. Call {@link update} after each step. */
export class WorldHelper extends LineSegments<BufferGeometry, LineBasicMaterial> {
  override readonly type: string = "WorldHelper";
  world: Drawable;
  options: LineOptions;

  constructor(world: Drawable, options: LineOptions = {}) {
    // Lines that lie in a surface would flicker if they were tested against it.
    super(
      new BufferGeometry(),
      new LineBasicMaterial({ vertexColors: true, toneMapped: false, depthTest: false }),
    );
    [this.world, this.options, this.frustumCulled, this.renderOrder] = [world, options, false, 1];
    this.update();
  }

  update(): void {
    const { positions, kinds } = this.world.debugLines(this.options);
    const palette = LINE_KINDS.map((kind) => new Color(COLORS[kind]));
    const colors = new Float32Array(positions.length);
    for (let end = 0; end < 2 * kinds.length; end++) palette[kinds[end >> 1]].toArray(colors, 3 * end);
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("color", new BufferAttribute(colors, 3));
  }

  override dispose(): void {
    // Older versions of three.js have no such method.
    super.dispose?.();
    this.material.dispose();
    this.geometry.dispose();
  }
}
