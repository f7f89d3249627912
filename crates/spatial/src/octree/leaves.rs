//! The triangles of an octree's leaves, as packets of eight over one vertex buffer.

use octostep_shapes::internal::kernels::{
    CornerOffsets, LANES, Lanes, Simd, VertexWindow, WideTriangles,
};

use super::weld::Welder;
use crate::{Face, Tag, Triangle};

/// The first packet holds no triangles. It is what a node's vacant lanes lead to.
pub const EMPTY_LEAF: usize = 0;

/// A leaf is a run of packets, and with the default leaf size just one.
#[derive(Clone)]
pub struct Leaves {
    packets: Box<[StoredPacket]>,
    /// Each packet's tags, or nothing if all are 0.
    tags: Box<[[Tag; LANES]]>,
    /// Three for each vertex.
    coordinates: Box<[f32]>,
}

/// Up to eight triangles, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct StoredPacket {
    corners: CornerOffsets,
    indices: [u32; LANES],
    /// Where its window on the vertex buffer starts.
    first_vertex: u32,
    lanes: Lanes,
    is_leaf_continued: bool,
}

/// A packet, with the vertices and tags that it refers to.
#[derive(Clone, Copy)]
pub struct LeafPacket<'a> {
    stored: &'a StoredPacket,
    window: &'a VertexWindow,
    all_tags: &'a [[Tag; LANES]],
    index: usize,
}

impl Leaves {
    #[inline(always)]
    pub fn packet(&self, index: usize) -> LeafPacket<'_> {
        let stored = &self.packets[index];
        let window = self.coordinates[3 * stored.first_vertex as usize..].first_chunk();
        let window = window.expect("the buffer is padded to the end of the last window");
        LeafPacket { stored, window, all_tags: &self.tags, index }
    }

    /// The packets of the leaf that starts at `first`.
    pub fn packets_of(&self, first: usize) -> impl Iterator<Item = LeafPacket<'_>> {
        let next = |&index: &usize| self.packets[index].is_leaf_continued.then_some(index + 1);
        std::iter::successors(Some(first), next).map(|index| self.packet(index))
    }

    pub fn packets(&self) -> impl Iterator<Item = LeafPacket<'_>> {
        (0..self.packets.len()).map(|index| self.packet(index))
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.packets) + size_of_val(&*self.tags) + size_of_val(&*self.coordinates)
    }
}

impl LeafPacket<'_> {
    /// The lanes that hold a triangle.
    #[inline(always)]
    pub fn lanes(self) -> Lanes {
        self.stored.lanes
    }

    /// Whether the next packet belongs to the same leaf.
    #[inline(always)]
    pub fn is_leaf_continued(self) -> bool {
        self.stored.is_leaf_continued
    }

    #[inline(always)]
    pub fn face(self, lane: usize) -> Face {
        let tag = self.all_tags.get(self.index).map_or(0, |tags| tags[lane]);
        Face { index: self.stored.indices[lane], tag }
    }

    #[inline(always)]
    pub fn triangle(self, lane: usize) -> Triangle {
        self.stored.corners.get(self.window, lane)
    }

    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S) -> WideTriangles<S> {
        self.stored.corners.load(simd, self.window)
    }
}

/// Stores leaves one after another. Neighbours in that order share vertices.
pub struct LeavesBuilder<'a> {
    triangles: &'a [Triangle],
    packets: Vec<StoredPacket>,
    welder: Welder,
}

impl<'a> LeavesBuilder<'a> {
    pub fn new(triangles: &'a [Triangle], packets: usize) -> Self {
        let mut packets = Vec::with_capacity(packets + 1);
        packets.push(StoredPacket::default());
        Self { triangles, packets, welder: Welder::with_capacity(triangles.len()) }
    }

    /// Adds a leaf of the triangles with these indices, and returns the index of its first packet.
    pub fn add(&mut self, mut indices: impl ExactSizeIterator<Item = u32>) -> usize {
        let first = self.packets.len();
        while indices.len() > 0 {
            let count = indices.len().min(LANES);
            let mut packet = StoredPacket {
                first_vertex: self.welder.start_window(3 * count),
                lanes: Lanes::first(count),
                is_leaf_continued: indices.len() > LANES,
                ..StoredPacket::default()
            };
            for (lane, index) in (0..count).zip(&mut indices) {
                let Triangle { a, b, c } = self.triangles[index as usize];
                packet
                    .corners
                    .set(lane, [self.welder.add(a), self.welder.add(b), self.welder.add(c)]);
                packet.indices[lane] = index;
            }
            self.packets.push(packet);
        }
        first
    }

    /// `tags` has one for each triangle, or none.
    pub fn finish(self, tags: &[Tag]) -> Leaves {
        let tags_of = |packet: &StoredPacket| packet.indices.map(|index| tags[index as usize]);
        let has_tags = tags.iter().any(|&tag| tag != 0);
        Leaves {
            tags: if has_tags {
                self.packets.iter().map(tags_of).collect()
            } else {
                Box::default()
            },
            packets: self.packets.into(),
            coordinates: self.welder.finish(),
        }
    }
}
