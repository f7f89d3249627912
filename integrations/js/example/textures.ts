// Textures are painted when the page opens, so that the example needs no files.

import { CanvasTexture, MathUtils, RepeatWrapping, SRGBColorSpace } from "three";

const SIZE = 512;
const random = () => MathUtils.seededRandom();
const shade = (hue: number, saturation: number, light: number, alpha = 1) =>
  `hsl(${hue} ${saturation}% ${light}% / ${alpha})`;

function paint(background: string, draw: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = background;
  pen.fillRect(0, 0, SIZE, SIZE);
  draw(pen);
  const wrapping = { wrapS: RepeatWrapping, wrapT: RepeatWrapping };
  return Object.assign(new CanvasTexture(canvas), wrapping, { colorSpace: SRGBColorSpace, anisotropy: 8 });
}

function speckle(pen: CanvasRenderingContext2D, width: number, height: number): void {
  for (let dot = 0; dot < 6000; dot++) {
    pen.fillStyle = shade(30, 10, 100 * random(), 0.05);
    pen.fillRect(SIZE * random(), SIZE * random(), width, height);
  }
}

/** Rows of blocks, each row shifted by `stagger` of a block. */
function courses(
  pen: CanvasRenderingContext2D,
  across: number,
  down: number,
  stagger: number,
  colour: () => string,
): void {
  const [width, height] = [SIZE / across, SIZE / down];
  for (let row = 0; row < down; row++) {
    for (let column = 0; column < across; column++) {
      pen.fillStyle = colour();
      const x = (column + ((row * stagger) % 1)) * width;
      // Twice, so that a block which crosses the edge comes back on the other side.
      for (const left of [x, x - SIZE]) pen.fillRect(left + 1, row * height + 1, width - 2, height - 2);
    }
  }
}

export const planks = () =>
  paint("#3a2614", (pen) => {
    courses(pen, 2, 14, 0.37, () => shade(28 + 4 * random(), 45, 36 + 12 * random()));
    speckle(pen, 60, 1);
  });

export const bricks = () =>
  paint("#b9ada0", (pen) => {
    courses(pen, 8, 24, 0.5, () => shade(10 + 10 * random(), 42, 34 + 12 * random()));
    speckle(pen, 3, 3);
  });

export const tiles = () =>
  paint("#55524c", (pen) => {
    courses(pen, 3, 3, 0, () => shade(38, 12, 56 + 9 * random()));
    speckle(pen, 4, 4);
  });

export const plaster = () => paint("#d9d3c7", (pen) => speckle(pen, 5, 5));

/** Hills under a sun, in colours around `hue`. */
export const landscape = (hue: number) =>
  paint(shade(hue + 150, 60, 78), (pen) => {
    pen.fillStyle = shade(hue + 190, 90, 62);
    pen.arc(SIZE * (0.2 + 0.6 * random()), SIZE * 0.27, 50, 0, 2 * Math.PI);
    pen.fill();
    for (let ridge = 0; ridge < 5; ridge++) {
      const phase = 9 * random();
      pen.fillStyle = shade(hue + 8 * ridge, 45, 60 - 10 * ridge);
      for (let x = 0; x < SIZE; x++)
        pen.fillRect(x, 210 + 60 * ridge + 32 * Math.sin(phase + x / (50 + 14 * ridge)), 1, SIZE);
    }
  });
