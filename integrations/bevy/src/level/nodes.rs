//! Reads entities as Bevy's glTF loader spawns them.
//!
//! The loader's components are found by reflection, which its scenes are spawned through too. Depending on `bevy_gltf`
//! would bring a shader compiler into every server, and a newer Rust than the rest of this crate needs.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bevy_ecs::resource::IsResource;
use bevy_ecs::system::SystemParam;
use bevy_mesh::Mesh3d;
use bevy_reflect::ReflectRef;
use bevy_transform::components::Transform;
use octostep_level::Property;

use crate::Collider;

const EXTRAS: &str = "bevy_gltf::assets::GltfExtras";
const MESH_EXTRAS: &str = "bevy_gltf::assets::GltfMeshExtras";
const MESH_NAME: &str = "bevy_gltf::assets::GltfMeshName";
const MATERIAL_NAME: &str = "bevy_gltf::assets::GltfMaterialName";

#[derive(SystemParam)]
pub struct Nodes<'w, 's> {
    entities: Query<'w, 's, EntityRef<'static>, Without<IsResource>>,
    types: Res<'w, AppTypeRegistry>,
}

impl Nodes<'_, '_> {
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        self.entities.get(entity).ok()?.get()
    }

    /// Whether it only holds a part of its parent's mesh. The loader spawns a child for each material of a node, and
    /// names that after the mesh and the material. Such a name has no marks: "Pane.Glass-water" is no pool.
    ///
    /// One that the game moves, or gives a collider, is a node of its own from then on.
    pub fn is_primitive(&self, entity: Entity) -> bool {
        self.has_a_primitives_name(entity)
            && self.get::<ChildOf>(entity).is_some()
            && self.get::<Collider>(entity).is_none()
            && self.get::<Transform>(entity) == Some(&Transform::IDENTITY)
    }

    pub fn primitives(&self, node: Entity) -> impl Iterator<Item = Entity> {
        self.get::<Children>(node)
            .into_iter()
            .flatten()
            .copied()
            .filter(|&child| self.is_primitive(child))
    }

    /// As the file has it. The marks tell an optimiser's nameless child from an object of the designer's.
    pub fn name(&self, node: Entity) -> &str {
        let name = self.get::<Name>(node).map_or("", Name::as_str);
        let is_made_up =
            name.strip_prefix("GltfNode").is_some_and(|index| index.parse::<usize>().is_ok());
        if is_made_up || self.has_a_primitives_name(node) { "" } else { name }
    }

    pub fn material_name(&self, entity: Entity) -> Option<&str> {
        self.text(entity, MATERIAL_NAME)
    }

    /// In Blender a property may be on the object or on its mesh, and the object's counts for more.
    pub fn properties(&self, node: Entity) -> BTreeMap<String, Property> {
        let of_mesh = self.text(self.primitives(node).next().unwrap_or(node), MESH_EXTRAS);
        let extras =
            of_mesh.into_iter().chain(self.text(node, EXTRAS)).filter_map(Property::from_json);
        extras
            .filter_map(|it| if let Property::Map(map) = it { Some(map) } else { None })
            .flatten()
            .collect()
    }

    fn has_a_primitives_name(&self, entity: Entity) -> bool {
        let (Some(name), Some(_)) = (self.get::<Name>(entity), self.get::<Mesh3d>(entity)) else {
            return false;
        };
        let rest = name.strip_prefix(self.text(entity, MESH_NAME).unwrap_or("Mesh"));
        match self.material_name(entity) {
            Some(material) => rest.and_then(|rest| rest.strip_prefix('.')) == Some(material),
            None => rest == Some(""),
        }
    }

    /// The string in one of the loader's components, each of which has that one field.
    fn text(&self, entity: Entity, type_path: &str) -> Option<&str> {
        let types = self.types.read();
        let component = types.get_with_type_path(type_path)?.data::<ReflectComponent>()?;
        let field = match component.reflect(self.entities.get(entity).ok()?)?.reflect_ref() {
            ReflectRef::Struct(fields) => fields.field_at(0),
            ReflectRef::TupleStruct(fields) => fields.field(0),
            _ => None,
        };
        field?.try_downcast_ref::<String>().map(String::as_str)
    }
}
