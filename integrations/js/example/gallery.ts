// The level that the example opens with. Its names and `userData` carry the same marks that a file's would.

import * as THREE from "three";

import { bricks, landscape, planks, plaster, tiles } from "./textures.js";
import type { Model } from "./walk.js";

type Triple = [number, number, number];

/** Metres: the upper floor's height, the ceiling's, and how far a texture goes before it repeats. */
const [STOREY, CEILING, REPEAT] = [3.2, 6.6, 2];

const matte = (map: THREE.Texture, roughness = 0.9) => new THREE.MeshStandardMaterial({ map, roughness });
const [WOOD, BRICK, TILE, PLASTER] = [
  matte(planks(), 0.55),
  matte(bricks()),
  matte(tiles(), 0.45),
  matte(plaster()),
];
const IRON = new THREE.MeshStandardMaterial({ color: 0x24272b, roughness: 0.5 });
const BRASS = new THREE.MeshStandardMaterial({ color: 0xd9a441, metalness: 1, roughness: 0.25 });
const SKY = new THREE.MeshBasicMaterial({ color: 0xdcecff, toneMapped: false });

/** A box whose texture is laid out in metres, so that it runs on from one box to the next. */
function block(material: THREE.Material, min: Triple, max: Triple, name = ""): THREE.Mesh {
  const bounds = new THREE.Box3().setFromArray([...min, ...max]);
  const [size, center] = [bounds.getSize(new THREE.Vector3()), bounds.getCenter(new THREE.Vector3())];
  const geometry = new THREE.BoxGeometry(size.x, size.y, size.z).translate(center.x, center.y, center.z);
  const { position, normal, uv } = geometry.attributes;
  for (let vertex = 0; vertex < uv.count; vertex++) {
    const [x, y, z] = [position.getX(vertex), position.getY(vertex), position.getZ(vertex)];
    uv.setXY(vertex, (normal.getX(vertex) ? z : x) / REPEAT, (normal.getY(vertex) ? z : y) / REPEAT);
  }
  return Object.assign(new THREE.Mesh(geometry, material), { name });
}

function copies(mesh: THREE.Mesh, count: number, step: Triple): THREE.InstancedMesh {
  const instances = new THREE.InstancedMesh(mesh.geometry, mesh.material, count);
  for (let index = 0; index < count; index++) {
    instances.setMatrixAt(
      index,
      new THREE.Matrix4().makeTranslation(new THREE.Vector3(...step).multiplyScalar(index)),
    );
  }
  return instances;
}

function hall(): THREE.Object3D[] {
  return [
    block(TILE, [-7, -0.3, -11], [7, 0, 9]),
    block(PLASTER, [-7, CEILING, -11], [7, CEILING + 0.3, 9]),
    block(BRICK, [-7.3, 0, -11], [-7, CEILING, 9]),
    block(BRICK, [7, 0, -11], [7.3, CEILING, 9]),
    block(PLASTER, [-7, 0, -11.3], [7, CEILING, -11]),
    block(PLASTER, [-7, 0, 9], [7, CEILING, 9.3]),
    copies(block(WOOD, [-7, CEILING - 0.4, -9.15], [7, CEILING, -8.85]), 6, [0, 0, 3.3]),
    copies(block(SKY, [-2.5, CEILING - 0.02, -8.3], [2.5, CEILING, -6.4]), 5, [0, 0, 3.3]),
    copies(block(WOOD, [-4, 0, 1], [-3.4, 0.45, 3.2]), 2, [7.4, 0, 0]),
  ];
}

function upperFloor(): THREE.Object3D[] {
  const stairs = Array.from({ length: 18 }, (_, stair) =>
    block(WOOD, [-7, 0, -6 + 0.28 * stair], [-5, (STOREY * (18 - stair)) / 18, -5.72 + 0.28 * stair]),
  );
  return [
    ...stairs,
    block(WOOD, [-7, STOREY - 0.25, -11], [7, STOREY, -6]),
    copies(block(IRON, [-5, 0, -6.3], [-4.8, STOREY - 0.25, -6.1]), 4, [3.2, 0, 0]),
    copies(block(IRON, [-4.9, STOREY, -6.08], [-4.87, STOREY + 1, -6.05]), 50, [0.2, 0, 0]),
    block(BRASS, [-4.95, STOREY + 1, -6.1], [4.98, STOREY + 1.05, -6.03]),
  ];
}

function paintings(): THREE.Object3D[] {
  const onTheBack = [-4, 0, 4].flatMap((x) => [1.7, STOREY + 1.8].map((y) => [x, y, -11, 0]));
  const onTheSides = [1, 5].flatMap((z) => [-1, 1].map((side) => [7 * side, 1.9, z, (-side * Math.PI) / 2]));
  return [...onTheBack, ...onTheSides].map(([x, y, z, turn], index) => {
    const canvas = new THREE.Mesh(
      new THREE.PlaneGeometry(2.2, 1.5).translate(0, 0, 0.06),
      matte(landscape(47 * index)),
    );
    const frame = block(IRON, [-1.17, -0.82, 0], [1.17, 0.82, 0.05], "Painting-nocol").add(canvas);
    frame.position.set(x, y, z);
    return frame.rotateY(turn);
  });
}

function turntable(): THREE.Object3D {
  const table = new THREE.Mesh(new THREE.CylinderGeometry(2.2, 2.2, 0.3, 48), WOOD);
  const knot = new THREE.Mesh(new THREE.TorusKnotGeometry(0.55, 0.17, 160, 20).translate(0, 1.75, 0), BRASS);
  table.position.z = -1.5;
  return Object.assign(table, { name: "Turntable" }).add(knot, block(IRON, [-0.3, 0, -0.3], [0.3, 0.9, 0.3]));
}

function animations(): THREE.AnimationClip[] {
  const rise = new THREE.NumberKeyframeTrack(
    "Lift.position[y]",
    [0, 3, 6, 9, 12],
    [0, 0, STOREY - 0.05, STOREY - 0.05, 0],
  );
  const spin = new THREE.NumberKeyframeTrack("Turntable.rotation[y]", [0, 24], [0, 2 * Math.PI]);
  return [rise, spin].map((track) => new THREE.AnimationClip(track.name, -1, [track]));
}

export function buildGallery(): Model {
  const lift = block(BRASS, [5, -0.1, -6], [7, 0.05, -4], "Lift");
  const spawn = Object.assign(new THREE.Object3D(), { name: "spawn" });
  spawn.position.set(1.5, 0, 6.5);
  const scene = new THREE.Group().add(
    ...hall(),
    ...upperFloor(),
    ...paintings(),
    turntable(),
    lift,
    spawn.rotateY(0.15),
  );
  return { name: "A gallery with stairs, a lift and a turntable", scene, animations: animations() };
}
