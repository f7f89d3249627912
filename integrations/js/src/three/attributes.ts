// From three.js's attributes to plain arrays.

import type { BufferAttribute, InterleavedBufferAttribute } from "three";

/** Three numbers for each of `count` vertices, however they are quantized or interleaved. Plain ones aren't copied. */
export function positionsOf(
  attribute: BufferAttribute | InterleavedBufferAttribute,
  first = 0,
  count = attribute.count,
): Float32Array | Float64Array {
  const { array } = attribute;
  if (array instanceof Float32Array && attribute.itemSize === 3 && !("data" in attribute)) {
    return array.subarray(3 * first, 3 * (first + count));
  }
  const positions = new Float64Array(3 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    positions[3 * vertex] = attribute.getX(first + vertex);
    positions[3 * vertex + 1] = attribute.getY(first + vertex);
    positions[3 * vertex + 2] = attribute.itemSize > 2 ? attribute.getZ(first + vertex) : 0;
  }
  return positions;
}

/** As many whole triangles as `count` corners make. */
export function wholeTriangles(count: number): number {
  return count - (count % 3);
}
