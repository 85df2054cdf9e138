/** Reads an object's vertices as the GPU gets them, with morph targets and bones applied. */
import type {
  BufferAttribute,
  BufferGeometry,
  InterleavedBufferAttribute,
  Mesh,
  SkinnedMesh,
} from "three";
import type { WorldMatrices } from "./matrices.ts";

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** A run of a geometry's vertices, or of its index where it has one. */
export interface Range {
  start: number;
  count: number;
}

export interface Shape extends Range {
  /** Three numbers a vertex. */
  points: ArrayLike<number>;
  index: ArrayLike<number> | undefined;
  /** The corners of its box, in the same form. None if it is empty. */
  corners: number[];
  /** A shader places its vertices, so its box stands in for it. */
  isBox?: boolean;
}

const GETTERS = ["getX", "getY", "getZ", "getW"] as const;
/** The triangles of a box, whose corners are numbered by the bits x, y, z. */
const BOX_INDEX = [..."013032467475045051237276026064157173"].map(Number);

const copies = new WeakMap<Attribute, { version: number; numbers: Float32Array }>();
const shapes = new WeakMap<object, Map<number, Shape & { version: unknown }>>();

export function shapeOf(mesh: Mesh, worldOf: WorldMatrices, range?: Range): Shape | undefined {
  const { geometry } = mesh;
  const { boundingBox, attributes, drawRange } = geometry;
  if ("isInstancedBufferGeometry" in geometry && boundingBox) {
    const corners = cornersOf(boundingBox.min.toArray(), boundingBox.max.toArray());
    const count = corners.length > 0 ? BOX_INDEX.length : 0;
    return { points: corners, corners, index: BOX_INDEX, start: 0, count, isBox: true };
  }
  if (!attributes.position) return undefined;
  const rest = numbersOf(attributes.position, 3);
  const points = skinned(mesh as SkinnedMesh, morphed(mesh, rest), worldOf);
  const { start, count } = range ?? drawRange;
  const wanted = Math.min(count, (geometry.index ?? attributes.position).count - start);
  if (points !== rest) return measured(geometry, points, start, wanted);

  const known = shapes.get(rest) ?? new Map();
  shapes.set(rest, known);
  const shape = known.get(range ? start : -1);
  const version = geometry.index?.version;
  const isCurrent = shape?.index === geometry.index?.array && shape?.version === version;
  if (isCurrent && shape?.start === start && shape.count === wanted) return shape;
  const fresh = { ...measured(geometry, points, start, wanted), version };
  known.set(range ? start : -1, fresh);
  return fresh;
}

function measured(
  geometry: BufferGeometry,
  points: Float32Array,
  start: number,
  count: number,
): Shape {
  const index = geometry.index?.array;
  const least = [Infinity, Infinity, Infinity];
  const most = [-Infinity, -Infinity, -Infinity];
  for (let place = start; place < start + count; place++) {
    for (let axis = 0; axis < 3; axis++) {
      const value = points[(index?.[place] ?? place) * 3 + axis] as number;
      if (value < (least[axis] as number)) least[axis] = value;
      if (value > (most[axis] as number)) most[axis] = value;
    }
  }
  return { points, index, start, count, corners: cornersOf(least, most) };
}

function cornersOf(least: number[], most: number[]): number[] {
  if (![...least, ...most].every(Number.isFinite)) return [];
  const pick = (corner: number, axis: number): number =>
    (corner & (4 >> axis) ? most : least)[axis] as number;
  return Array.from({ length: 24 }, (_, index) => pick(Math.floor(index / 3), index % 3));
}

function numbersOf(attribute: Attribute, size: number): Float32Array {
  const { version } = "data" in attribute ? attribute.data : attribute;
  const known = copies.get(attribute);
  if (known?.version === version) return known.numbers;
  const numbers = new Float32Array(attribute.count * size);
  for (const [axis, get] of GETTERS.slice(0, Math.min(size, attribute.itemSize)).entries()) {
    for (let index = 0; index < attribute.count; index++)
      numbers[index * size + axis] = attribute[get](index);
  }
  // Older versions give a normalized attribute's stored integers.
  if (attribute.normalized && numbers.some((value) => Math.abs(value) > 1)) {
    const { array } = attribute;
    const bits = array.BYTES_PER_ELEMENT * 8 - (array.constructor.name.startsWith("U") ? 0 : 1);
    numbers.set(numbers.map((value) => value / (2 ** bits - 1)));
  }
  copies.set(attribute, { version, numbers });
  return numbers;
}

function morphed({ geometry, morphTargetInfluences }: Mesh, rest: Float32Array): Float32Array {
  let points = rest;
  for (const [index, target] of geometry.morphAttributes.position?.entries() ?? []) {
    const weight = morphTargetInfluences?.[index];
    if (!weight) continue;
    const moved = numbersOf(target, 3);
    const from = geometry.morphTargetsRelative ? undefined : rest;
    points = points.map((value, at) => value + weight * ((moved[at] ?? 0) - (from?.[at] ?? 0)));
  }
  return points;
}

function skinned(mesh: SkinnedMesh, rest: Float32Array, worldOf: WorldMatrices): Float32Array {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  if (!mesh.isSkinnedMesh || !mesh.skeleton || !skinIndex || !skinWeight) return rest;
  const { bones, boneInverses } = mesh.skeleton;
  const toMesh = (mesh.bindMode === "attached" ? worldOf(mesh) : mesh.bindMatrix).clone().invert();
  const poses = boneInverses.map((inverse, index) => {
    const bone = bones[index];
    const pose = toMesh.clone();
    if (bone) pose.multiply(worldOf(bone));
    return pose.multiply(inverse).multiply(mesh.bindMatrix);
  });
  const [indexes, weights] = [numbersOf(skinIndex, 4), numbersOf(skinWeight, 4)];
  const points = new Float32Array(rest.length);
  const [sum, part] = [mesh.position.clone(), mesh.position.clone()];
  for (let vertex = 0; vertex * 3 < rest.length; vertex++) {
    sum.set(0, 0, 0);
    for (let slot = vertex * 4; slot < vertex * 4 + 4; slot++) {
      const [pose, weight] = [poses[indexes[slot] as number], weights[slot]];
      if (pose && weight)
        sum.addScaledVector(part.fromArray(rest, vertex * 3).applyMatrix4(pose), weight);
    }
    sum.toArray(points, vertex * 3);
  }
  return points;
}
