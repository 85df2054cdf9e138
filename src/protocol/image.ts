export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}

/** A frame's pixels on their way to the encoder, in the form that was cheapest to take. */
export type Pixels =
  /** As `readPixels` gives them: RGBA, bottom row first. */
  | (Size & { kind: "gl"; data: Uint8Array<ArrayBuffer>; premultiplied: boolean })
  | { kind: "bitmap"; bitmap: ImageBitmap }
  | { kind: "png"; base64: string };

export interface EncodeOrder extends Size {
  /** The part of the source to keep, in fractions of its width and height. */
  crop: Rect;
}

export interface EncodedImage {
  base64: string;
  bytes: number;
}

export const WHOLE: Rect = { x: 0, y: 0, width: 1, height: 1 };
export const NO_BOX: Rect = { x: 0, y: 0, width: 0, height: 0 };
