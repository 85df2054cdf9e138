/** A node and all below it, breadth first. */
export function subtree<Node extends { children?: readonly Node[] }>(top: Node): Node[] {
  const nodes = [top];
  for (const node of nodes) for (const child of node.children ?? []) nodes.push(child);
  return nodes;
}
