/** How far into a message to look. Shared memory is sent once, and near the top. */
const [DEPTH, MEMBERS] = [3, 32];

/** Whether a message holds a `SharedArrayBuffer`. Only a cross-origin isolated page can send one. */
export function sharesMemory(data: unknown, depth = DEPTH): boolean {
  if (!crossOriginIsolated || typeof data !== "object" || data === null) return false;
  if (data instanceof SharedArrayBuffer) return true;
  if (ArrayBuffer.isView(data) || data instanceof WebAssembly.Memory)
    return data.buffer instanceof SharedArrayBuffer;
  if (depth === 0) return false;
  const members = Array.isArray(data) ? data : Object.values(data);
  return members.slice(0, MEMBERS).some((member) => sharesMemory(member, depth - 1));
}
