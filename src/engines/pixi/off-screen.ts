import type { Container, Matrix, Renderer } from "pixi.js";
import { subtree } from "../subtree.ts";

/**
 * Runs `render`, which draws a tree somewhere else than on the screen, with nothing culled. A
 * render moves the transforms on which hit tests and crops rely, so they are put back as drawn.
 */
export function offScreen<Result>(
  renderer: Renderer,
  root: Container,
  render: () => Result,
): Result {
  const nodes = subtree(root);
  const moved = nodes.filter((node) => node.didChange);
  const culled = nodes.filter((node) => node.culled);
  const matrices = nodes.map((node) => node.relativeGroupTransform);
  for (const { isRenderGroup, renderGroup } of nodes) {
    if (isRenderGroup) matrices.push(renderGroup.worldTransform);
  }
  const drawn = matrices.map((matrix) => matrix.clone());
  for (const node of culled) toggleCulled(node);
  try {
    return render();
  } finally {
    for (const node of culled) toggleCulled(node);
    for (const [index, matrix] of matrices.entries()) matrix.copyFrom(drawn[index] as Matrix);
    for (const node of moved) node._onUpdate();
    // Every render places the elements of DOM containers.
    (renderer.renderPipes as { dom?: { postrender(): void } }).dom?.postrender();
  }
}

function toggleCulled(node: Container): void {
  const { culled } = node;
  node.culled = !culled;
  // Pixi 8.0's setter takes the opposite of what its getter gives.
  if (node.culled === culled) node.culled = culled;
}
