import { toUint8Array } from "js-base64";

export function pngSize(base64: string): { width: number; height: number } {
  const png = toUint8Array(base64.slice(0, 32));
  const header = new DataView(png.buffer, png.byteOffset);
  return { width: header.getUint32(16), height: header.getUint32(20) };
}
