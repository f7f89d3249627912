"""Builds sample.gltf in Blender, by the manual's page on levels.

Run it as `blender --background --python sample.py`, or with Python and the package `bpy`.
Places here are Blender's, with Z up.
"""

import math
from pathlib import Path

import bpy

Vector = tuple[float, float, float]

COLOURS = {
    "concrete": (0.45, 0.45, 0.43, 1.0),
    "steel": (0.9, 0.5, 0.08, 1.0),
    "glass": (0.15, 0.4, 0.7, 1.0),
}
FRAMES_A_SECOND = 24


def finish(name: str, scale: Vector, material: str | None = None) -> bpy.types.Object:
    """Names, scales and paints the object that was just added."""
    made = bpy.context.object
    made.name, made.scale = name, scale
    if material:
        made.data.materials.append(bpy.data.materials[material])
    return made


def block(name: str, place: Vector, scale: Vector, material: str) -> bpy.types.Object:
    bpy.ops.mesh.primitive_cube_add(location=place)
    return finish(name, scale, material)


def empty(name: str, place: Vector) -> bpy.types.Object:
    bpy.ops.object.empty_add(type="CUBE", location=place)
    return finish(name, (1, 1, 1))


def add_lift() -> None:
    lift = block("Lift", (0, 6.5, -0.05), (1.45, 1.45, 0.1), "steel")
    for second, height in [(0, -0.05), (2, -0.05), (4, 2.9), (6, 2.9), (8, -0.05)]:
        lift.location.z = height
        lift.keyframe_insert("location", frame=1 + second * FRAMES_A_SECOND)


def build() -> None:
    for name, colour in COLOURS.items():
        shader = bpy.data.materials.new(name).node_tree.nodes["Principled BSDF"]
        shader.inputs["Base Color"].default_value = colour
    block("Floor", (0, 0, -0.5), (12, 12, 0.5), "concrete")
    block("Deck", (0, 10, 1.5), (6, 2, 1.5), "concrete")
    add_lift()
    gate = block("Gate", (6, 0, 1.2), (0.1, 1, 1.2), "steel")
    # A vector in a property has Y up, so this is Blender's -Y.
    gate["isStatic"], gate["slide"] = False, [0.0, 0.0, 2.0]
    block("Bush-nocol", (-5, -2, 0.5), (0.5, 0.5, 0.5), "glass")
    block("Fence-colonly", (0, -11.9, 1.5), (12, 0.1, 1.5), "concrete")
    block("Window", (-8, 0, 1.2), (0.05, 2, 1.2), "glass")["layer"] = 3
    block("Rungs-ladder", (4, 7.95, 1.5), (0.4, 0.05, 1.5), "steel")
    block("Tank-water", (-8, 5, 1), (2, 2, 1), "glass")
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=1, location=(4, 3, 0.3))
    finish("Boulder-convex", (1.2, 1, 0.8), "concrete")
    goal = empty("Goal", (0, 10, 4))
    goal["trigger"], goal["message"] = True, "You made it"
    empty("spawn", (0, -2, 0))
    empty("Upstairs-spawn", (-4, 10, 3)).rotation_euler.z = math.pi


def export() -> None:
    # One file is handier for a sample, and Blender offers that only when asked.
    addon = bpy.context.preferences.addons["io_scene_gltf2"]
    addon.preferences.allow_embedded_format = True
    bpy.ops.export_scene.gltf(
        filepath=str(Path(__file__).with_suffix(".gltf")),
        export_format="GLTF_EMBEDDED",
        export_extras=True,
        export_apply=True,
        use_visible=True,
        export_normals=False,
        export_texcoords=False,
    )


bpy.ops.wm.read_factory_settings(use_empty=True)
build()
export()
