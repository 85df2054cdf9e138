/**
 * Puts objects on the screen by projecting the corners of their geometry's box. three.js's own
 * helpers store what they work out in the game's objects, where it would change the game's ray casts.
 * So all is done here on copies.
 */
import type {
  BufferAttribute,
  Camera,
  InstancedMesh,
  Matrix4,
  Mesh,
  Object3D,
  Sprite,
} from "three";
import type { Rect } from "../../protocol/image.ts";
import { materialsOf } from "./nodes.ts";

type Triple = [number, number, number];
/** A point in clip space. It is in front of the near plane if `z + w` is positive. */
type Clip = Record<"x" | "y" | "z" | "w", number>;

const extents = new WeakMap<object, { version: number; corners: Triple[] }>();

/** The box around what the camera has in its depth range, of the node and its visible descendants. */
export function projectedBox(top: Object3D, camera: Camera, asDrawn: boolean): Rect | undefined {
  const view = worldMatrix(camera, asDrawn).invert();
  let [left, right, upper, lower] = [Infinity, -Infinity, Infinity, -Infinity];
  const nodes = [top];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    for (const child of node.children) if (child.visible) nodes.push(child);
    for (const corners of clipBoxes(node, camera, view, asDrawn)) {
      for (const { x, y, w } of inDepthRange(corners)) {
        const [across, down] = [(1 + x / w) / 2, (1 - y / w) / 2];
        [left, right] = [Math.min(left, across), Math.max(right, across)];
        [upper, lower] = [Math.min(upper, down), Math.max(lower, down)];
      }
    }
  }
  return left > right
    ? undefined
    : { x: left, y: upper, width: right - left, height: lower - upper };
}

/** The depth of its farthest corner, from -1 to 1. By that, a floor is behind what stands on it. */
export function depthOf(node: Object3D, camera: Camera): number {
  const boxes = clipBoxes(node, camera, worldMatrix(camera, false).invert(), false);
  const depths = boxes.flatMap(inDepthRange).map(({ z, w }) => Math.min(z / w, 1));
  return depths.reduce((farthest, depth) => Math.max(farthest, depth), -1);
}

/** `matrixWorld` is only as new as the last render. */
function worldMatrix(node: Object3D, asDrawn: boolean): Matrix4 {
  if (asDrawn || node.matrixWorldAutoUpdate === false) return node.matrixWorld.clone();
  const own = node.matrix.clone();
  if (node.matrixAutoUpdate) own.compose(node.position, node.quaternion, node.scale);
  return node.parent ? own.premultiply(worldMatrix(node.parent, false)) : own;
}

/** The eight corners of the node's own box, once for each instance of it. */
function clipBoxes(node: Object3D, camera: Camera, view: Matrix4, asDrawn: boolean): Clip[][] {
  const positions = (node as Partial<Mesh>).geometry?.attributes.position;
  if (!positions || materialsOf(node).length === 0 || !node.layers.test(camera.layers)) return [];
  const toView = worldMatrix(node, asDrawn).premultiply(view);
  let corners = cornersOf(positions as BufferAttribute);
  if ((node as Partial<Sprite>).isSprite) corners = faceCamera(node as Sprite, corners, toView);
  const toClip = toView.premultiply(camera.projectionMatrix);
  const instanced = node as InstancedMesh;
  if (!instanced.isInstancedMesh) return [corners.map((corner) => transform(toClip, corner))];
  return Array.from({ length: instanced.count }, (_, index) => {
    const own = toClip.clone().fromArray(instanced.instanceMatrix.array, index * 16);
    own.premultiply(toClip);
    return corners.map((corner) => transform(own, corner));
  });
}

/** A sprite keeps its place and size but not its turn. Changes `toView` to match. */
function faceCamera(
  { center, material, scale }: Sprite,
  corners: Triple[],
  toView: Matrix4,
): Triple[] {
  const place = scale.clone().setFromMatrixPosition(toView);
  const size = scale.clone().setFromMatrixScale(toView);
  if (!material.sizeAttenuation) size.multiplyScalar(-place.z);
  toView.makeRotationZ(material.rotation).scale(size).setPosition(place);
  return corners.map(([x, y]) => [x + 0.5 - center.x, y + 0.5 - center.y, 0]);
}

function cornersOf(positions: BufferAttribute): Triple[] {
  const known = extents.get(positions);
  if (known && known.version === positions.version) return known.corners;
  const [xs = [], ys = [], zs = []] = (["getX", "getY", "getZ"] as const).map((get, axis) => {
    if (axis >= positions.itemSize) return [0, 0];
    let [least, most] = [Infinity, -Infinity];
    for (let index = 0; index < positions.count; index++) {
      const value = positions[get](index);
      if (value < least) least = value;
      if (value > most) most = value;
    }
    return least <= most ? [least, most] : [];
  });
  const corners = xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Triple => [x, y, z])));
  extents.set(positions, { version: positions.version, corners });
  return corners;
}

function transform({ elements }: Matrix4, [x, y, z]: Triple): Clip {
  const row = (index: number): number =>
    [x, y, z, 1].reduce(
      (sum, part, column) => sum + part * Number(elements[column * 4 + index]),
      0,
    );
  return { x: row(0), y: row(1), z: row(2), w: row(3) };
}

/** A corner behind the camera would project to the wrong side, so lines to it end at the near plane. */
function inDepthRange(corners: Clip[]): Clip[] {
  if (corners.every(({ z, w }) => z > w)) return [];
  const ahead = corners.filter(({ z, w }) => z + w >= 0);
  const behind = corners.filter(({ z, w }) => z + w < 0);
  const crossings = ahead.flatMap((from) =>
    behind.map((to): Clip => {
      const share = (from.z + from.w) / (from.z + from.w - to.z - to.w);
      const at = (axis: keyof Clip): number => from[axis] + (to[axis] - from[axis]) * share;
      return { x: at("x"), y: at("y"), z: at("z"), w: at("w") };
    }),
  );
  return ahead.concat(crossings);
}
