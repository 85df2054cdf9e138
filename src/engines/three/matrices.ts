/**
 * three.js's own helpers store what they work out in the game's objects, where it would change the
 * game's ray casts. So all matrices are worked out here, on copies.
 */
import type { Matrix4, Object3D, Sprite, Vector3 } from "three";
import type { Pass } from "./passes.ts";

const WEBGPU_COORDINATES = 2001;

/** Gives an object's place in the world. */
export type WorldMatrices = (node: Object3D) => Matrix4;

/** `matrixWorld` is only as new as the last render. The results must not be changed. */
export function worldMatrices(asDrawn: boolean): WorldMatrices {
  const known = new Map<Object3D, Matrix4>();
  return function worldOf(node: Object3D): Matrix4 {
    if (asDrawn || (node.matrixWorldAutoUpdate === false && node.parent)) return node.matrixWorld;
    let world = known.get(node);
    if (world) return world;
    world = localMatrix(node);
    if (node.parent) world.premultiply(worldOf(node.parent));
    known.set(node, world);
    return world;
  };
}

function localMatrix(node: Object3D): Matrix4 {
  const local = node.matrix.clone();
  if (!node.matrixAutoUpdate) return local;
  local.compose(node.position, node.quaternion, node.scale);
  const pivot = Reflect.get(node, "pivot") as Vector3 | undefined;
  // Older versions have no pivot, and their games may use the name for something else.
  if (!pivot?.isVector3 || !("static" in node)) return local;
  const turned = pivot.clone().applyMatrix4(local).sub(node.position);
  return local.setPosition(node.position.clone().add(pivot).sub(turned));
}

/** From the world to the camera, and on to a clip space whose depth runs from -1 (near) to 1. */
export function cameraMatrices(
  { camera, drawn, isBorrowed }: Pass,
  worldOf: WorldMatrices,
  asDrawn: boolean,
): Record<"view" | "projection", Matrix4> {
  const isFixed = asDrawn || isBorrowed || camera.matrixWorldAutoUpdate === false;
  const projection = (isFixed ? drawn.projection : camera.projectionMatrix).clone();
  const isFromZero = camera.coordinateSystem === WEBGPU_COORDINATES;
  const [scale, shift] = camera.reversedDepth ? [-2, 1] : isFromZero ? [2, -1] : [1, 0];
  const depth = projection.clone().makeScale(1, 1, scale).setPosition(0, 0, shift);
  const view = (isFixed ? drawn.world : worldOf(camera)).clone().invert();
  return { view, projection: projection.premultiply(depth) };
}

/** A sprite keeps its place and size but not its turn. Changes `toView` to match. */
export function faceCamera(sprite: Sprite, toView: Matrix4, isPerspective: boolean): void {
  const { center, material, scale } = sprite;
  const place = scale.clone().setFromMatrixPosition(toView);
  const size = scale.clone().setFromMatrixScale(toView);
  if (isPerspective && !material.sizeAttenuation) size.multiplyScalar(-place.z);
  const anchor = toView.clone().makeTranslation(0.5 - center.x, 0.5 - center.y, 0);
  toView.makeRotationZ(material.rotation).scale(size).setPosition(place).multiply(anchor);
}

/** Turns points of three numbers each into points of four. */
export function transformed(points: ArrayLike<number>, { elements }: Matrix4): number[] {
  const result: number[] = [];
  const at = (index: number): number => elements[index] as number;
  for (let index = 0; index < points.length; index += 3) {
    const x = points[index] as number;
    const y = points[index + 1] as number;
    const z = points[index + 2] as number;
    for (let row = 0; row < 4; row++)
      result.push(at(row) * x + at(row + 4) * y + at(row + 8) * z + at(row + 12));
  }
  return result;
}
