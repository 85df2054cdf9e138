/** Breaks a tree into what a pass draws of it: one piece for each object, or each of its instances. */
import type { InstancedMesh, Material, Matrix4, Mesh, Object3D, Sprite } from "three";
import { isDrawn, materialsOf } from "./materials.ts";
import { cameraMatrices, faceCamera, type WorldMatrices, worldMatrices } from "./matrices.ts";
import type { Pass } from "./passes.ts";
import { type Range, type Shape, shapeOf } from "./shapes.ts";

export interface Piece {
  node: Mesh;
  pass: Pass;
  materials: Material[];
  shape: Shape;
  toClip: Matrix4;
  /** From clip space. */
  toWorld(): Matrix4;
  /** Its world matrix is a mirror, so its front faces wind the other way. */
  isMirrored: boolean;
  /** Its vertices in clip space, once they are needed. */
  vertices?: number[];
}

interface Batch {
  _instanceInfo: { visible: boolean; active: boolean; geometryIndex: number }[];
  _geometryInfo: Range[];
  getMatrixAt(index: number, matrix: Matrix4): Matrix4;
}

interface Options {
  asDrawn?: boolean;
  /** Also takes meshes that are never drawn, which games use as hit areas. `top` always counts. */
  withUnseen?: boolean;
}

/** Those of `top` and its visible descendants. */
export function* piecesOf(top: Object3D, pass: Pass, options: Options = {}): Iterable<Piece> {
  const { asDrawn = false, withUnseen } = options;
  const worldOf = worldMatrices(asDrawn);
  const { view, projection } = cameraMatrices(pass, worldOf, asDrawn);
  let inverse: Matrix4 | undefined;
  const toWorld = (): Matrix4 => (inverse ??= projection.clone().multiply(view).invert());
  const nodes = [top as Mesh];
  for (let node = nodes.pop(); node; node = nodes.pop()) {
    for (const child of node.children) if (child.visible) nodes.push(child as Mesh);
    const materials = materialsOf(node);
    if (materials.length === 0 || !(node.layers.mask & pass.layers)) continue;
    if (!(withUnseen || node === top || materials.some(isDrawn))) continue;
    const toView = worldOf(node).clone().premultiply(view);
    const isSprite = "isSprite" in node;
    if (isSprite) faceCamera(node as never as Sprite, toView, projection.elements[15] === 0);
    const isMirrored = !isSprite && worldOf(node).determinant() < 0;
    const toClip = toView.premultiply(projection);
    for (const [shape, own] of instancesOf(node, worldOf)) {
      if (!shape || shape.corners.length === 0) continue;
      yield {
        node,
        pass,
        materials,
        shape,
        isMirrored,
        toWorld,
        toClip: own?.premultiply(toClip) ?? toClip,
      };
    }
  }
}

function* instancesOf(node: Mesh, worldOf: WorldMatrices): Iterable<[Shape | undefined, Matrix4?]> {
  if ("isBatchedMesh" in node) {
    const batch = node as never as Batch;
    for (const [index, { visible, active, geometryIndex }] of batch._instanceInfo.entries()) {
      if (!visible || !active) continue;
      const shape = shapeOf(node, worldOf, batch._geometryInfo[geometryIndex]);
      yield [shape, batch.getMatrixAt(index, node.matrix.clone())];
    }
    return;
  }
  const shape = shapeOf(node, worldOf);
  if (!("isInstancedMesh" in node)) return yield [shape];
  const { count, instanceMatrix } = node as InstancedMesh;
  for (let index = 0; index < Math.min(count, instanceMatrix.count); index++) {
    const own = node.matrix.clone().fromArray(instanceMatrix.array, index * 16);
    // Games put an instance away by scaling it to nothing.
    if (own.getMaxScaleOnAxis() > 0) yield [shape, own];
  }
}
