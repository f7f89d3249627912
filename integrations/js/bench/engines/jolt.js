// `CharacterVirtual` with `ExtendedUpdate`, driven as Jolt's own sample drives it.

import initJolt from "jolt-physics";

import { DT, GRAVITY, HEIGHT, JUMP_SPEED, MAX_SLOPE, RADIUS, STEP, TERMINAL_SPEED } from "../subject.js";

const Jolt = await initJolt();

/** A physics system with one layer. */
function createInterface() {
  const settings = new Jolt.JoltSettings();
  const pairs = new Jolt.ObjectLayerPairFilterTable(1);
  pairs.EnableCollision(0, 0);
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return new Jolt.JoltInterface(settings);
}

/** @param {Float32Array} positions */
function createLevel(positions) {
  const triangles = new Jolt.TriangleList();
  triangles.resize(positions.length / 9);
  for (let index = 0; index < positions.length / 9; index++) {
    for (let corner = 0; corner < 3; corner++) {
      const [x, y, z] = positions.subarray(9 * index + 3 * corner);
      Object.assign(triangles.at(index).get_mV(corner), { x, y, z });
    }
  }
  const shape = new Jolt.MeshShapeSettings(triangles, new Jolt.PhysicsMaterialList()).Create().Get();
  Jolt.destroy(triangles);
  const [origin, unturned] = [new Jolt.RVec3(0, 0, 0), new Jolt.Quat(0, 0, 0, 1)];
  return new Jolt.BodyCreationSettings(shape, origin, unturned, Jolt.EMotionType_Static, 0);
}

function characterSettings() {
  const settings = new Jolt.CharacterVirtualSettings();
  settings.mShape = new Jolt.CapsuleShape(HEIGHT / 2 - RADIUS, RADIUS);
  settings.mShapeOffset = new Jolt.Vec3(0, HEIGHT / 2, 0);
  settings.mMaxSlopeAngle = MAX_SLOPE;
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -RADIUS);
  return settings;
}

/**
 * @param {import("../subject.js").Subject} subject
 * @returns {import("../subject.js").Engine}
 */
export function jolt({ positions, starts }) {
  const host = createInterface();
  const system = host.GetPhysicsSystem();
  system.GetBodyInterface().CreateAndAddBody(createLevel(positions), Jolt.EActivation_DontActivate);
  system.OptimizeBroadPhase();
  const [settings, unturned] = [characterSettings(), new Jolt.Quat(0, 0, 0, 1)];
  const characters = starts.map(
    ({ x, y, z }) => new Jolt.CharacterVirtual(settings, new Jolt.RVec3(x, y, z), unturned, system),
  );
  const update = new Jolt.ExtendedUpdateSettings();
  update.mWalkStairsStepUp = new Jolt.Vec3(0, STEP, 0);
  update.mStickToFloorStepDown = new Jolt.Vec3(0, -STEP, 0);
  const broadPhase = new Jolt.DefaultBroadPhaseLayerFilter(host.GetObjectVsBroadPhaseLayerFilter(), 0);
  const objects = new Jolt.DefaultObjectLayerFilter(host.GetObjectLayerPairFilter(), 0);
  const [bodies, shapes, allocator] = [
    new Jolt.BodyFilter(),
    new Jolt.ShapeFilter(),
    host.GetTempAllocator(),
  ];
  const [gravity, vector, place] = [new Jolt.Vec3(0, -GRAVITY, 0), new Jolt.Vec3(), new Jolt.RVec3()];
  const feet = starts.map((start) => start.clone());
  return {
    feet,
    tick(wishes) {
      characters.forEach((character, index) => {
        const { velocity, jumps } = wishes[index];
        let rise = character.GetLinearVelocity().GetY();
        if (character.GetGroundState() === Jolt.EGroundState_OnGround && rise < 0.1)
          rise = jumps ? JUMP_SPEED : 0;
        vector.Set(velocity.x, Math.max(rise - GRAVITY * DT, -TERMINAL_SPEED), velocity.z);
        character.SetLinearVelocity(vector);
        character.ExtendedUpdate(DT, gravity, update, broadPhase, objects, bodies, shapes, allocator);
        const position = character.GetPosition();
        feet[index].set(position.GetX(), position.GetY(), position.GetZ());
      });
    },
    respawn(character, { x, y, z }) {
      place.Set(x, y, z);
      vector.Set(0, 0, 0);
      characters[character].SetPosition(place);
      characters[character].SetLinearVelocity(vector);
    },
    dispose: () => [...characters, host].forEach((object) => Jolt.destroy(object)),
  };
}
