// The browser's own compression is asynchronous, and a page that is going cannot wait.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

/** The result has one character for each byte. */
export function deflate(text: string): string {
  return strFromU8(deflateSync(strToU8(text), { level: 4 }), true);
}

export function inflate(bytes: string): string {
  return strFromU8(inflateSync(strToU8(bytes, true)));
}
