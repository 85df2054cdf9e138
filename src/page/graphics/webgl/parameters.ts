/**
 * For each method that takes more than numbers: `l` is a list of numbers, and `o` an object, which the
 * method's describer checks. The first match counts.
 */
const LAYOUTS: [RegExp, string][] = [
  [/^uniformMatrix/, "o.l"],
  [/^uniform.*v$/, "ol"],
  [/^(uniform|use|delete|bindVertexArray)/, "o"],
  [/^(bindBuffer(Base|Range)|framebufferTextureLayer|bufferSubData)/, "..o"],
  [/^(bind|bufferData)/, ".o"],
  [/^framebuffer/, "...o"],
  [/^texImage/, ".....o..o"],
  [/^texSubImage/, "......o.o"],
  [/^(vertexAttrib.*v$|invalidate)/, ".l"],
  [/^clearBuffer.*v$/, "..l"],
  [/^drawBuffers/, "l"],
  [/^multiDrawArrays$/, ".l.l"],
  [/^multiDrawArraysInstanced$/, ".l.l.l"],
  [/^multiDrawElements$/, ".l..l"],
  [/^multiDrawElementsInstanced$/, ".l..l.l"],
];

/** A longer list is a WebAssembly game's whole memory, and too much to copy for each call. */
const LONGEST_LIST = 2 ** 16;

/**
 * Gives the function that readies a call's parameters to wait in the queue. It copies lists, which the
 * game reuses. It returns false if the call might throw, or run the game's code to convert a value.
 */
export function normalizerFor(
  name: string,
  required: number,
  isWebGl2: boolean,
): (parameters: unknown[]) => boolean {
  const layout = LAYOUTS.find(([pattern]) => pattern.test(name))?.[1] ?? "";
  const takesRange = name.startsWith("uniform");
  return (parameters) => {
    if (parameters.length < required) return false;
    for (let at = 0; at < parameters.length; at++) {
      const value = parameters[at];
      const kind = at < layout.length ? layout[at] : ".";
      if (kind === "l") {
        const ranged = takesRange && parameters.length > at + 1;
        const list = copyList(value, ranged && isWebGl2 ? parameters.slice(at + 1) : undefined);
        if (!list) return false;
        parameters[at] = list;
        if (ranged) parameters.length = at + 1;
      } else if (typeof value !== "number" && kind !== "o") {
        // Only a number other than 0 means the same as its string where a boolean is expected.
        if (typeof value === "string" && Number(value)) parameters[at] = Number(value);
        else if (!isScalar(value)) return false;
      }
    }
    return true;
  };
}

function isScalar(value: unknown): boolean {
  return typeof value === "number" || typeof value === "boolean" || (value ?? null) === null;
}

/** `range` is WebGL 2's offset and length. */
function copyList(value: unknown, range: unknown[] | undefined): ArrayLike<number> | undefined {
  const isTyped = ArrayBuffer.isView(value) && typeof (value as Float32Array)[0] === "number";
  if (!isTyped && (typeof value !== "object" || !value || !(Symbol.iterator in value)))
    return undefined;
  const list = isTyped ? (value as Float32Array) : [...(value as Iterable<number>)];
  const start = Number(range?.[0]) || 0;
  const end = start + (Number(range?.[1]) || list.length - start);
  const isPlain = isTyped || (list as unknown[]).every(isScalar);
  if (!isPlain || start < 0 || end > list.length || end - start > LONGEST_LIST) return undefined;
  return list.slice(start, end);
}
