/** Byte arrays by the power of two that is their length. To allocate one costs more than to fill it. */
const spare: Uint8Array[][] = [];
const MOST_SPARE = 16;

/** The parameters of a WebGL call as they are now: the game reuses its arrays. */
export function snapshot(parameters: unknown[]): unknown[] {
  for (let index = 0; index < parameters.length; index++) {
    const value = parameters[index];
    if (typeof value === "object") parameters[index] = copy(value);
  }
  return parameters;
}

/** For `uniform4fv` and its like. WebAssembly games pass a range of their whole memory. */
export function snapshotUniform(parameters: unknown[]): unknown[] {
  const data = parameters.at(-3);
  if (!ArrayBuffer.isView(data) || !parameters.at(-1)) return snapshot(parameters);
  const [start = 0, length = 0] = parameters.splice(-2) as number[];
  parameters[parameters.length - 1] = (data as Float32Array).slice(start, start + length);
  return parameters;
}

function copy(value: unknown): unknown {
  if (value instanceof DataView) return structuredClone(value);
  const isData = ArrayBuffer.isView(value) || Array.isArray(value) || value instanceof ArrayBuffer;
  return isData ? (value as Uint8Array).slice() : value;
}

/** The bytes that an upload to a buffer sends, and how to give their memory back once it has run. */
export function snapshotUpload(data: unknown, start = 0, length = 0): [Uint8Array, () => void] {
  const view = ArrayBuffer.isView(data) ? data : new Uint8Array(data as ArrayBuffer);
  const unit = (view as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  const whole = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  const sent = whole.subarray(start * unit, length ? (start + length) * unit : undefined);
  const power = 32 - Math.clz32(sent.length);
  spare[power] ??= [];
  const shelf = spare[power];
  const memory = shelf.pop() ?? new Uint8Array(2 ** power);
  memory.set(sent);
  return [
    memory.subarray(0, sent.length),
    () => void (shelf.length < MOST_SPARE && shelf.push(memory)),
  ];
}
