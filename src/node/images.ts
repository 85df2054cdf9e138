import type { Capture } from "../protocol/commands/capture.ts";

export type InlineCapture = Capture & { base64: string };

/** Every capture in a result that carries its image, at any depth. */
export function inlineCaptures(value: unknown): InlineCapture[] {
  if (typeof value !== "object" || value === null) return [];
  const { encoding, base64 } = value as Partial<Capture>;
  if (encoding === "png" && typeof base64 === "string") return [value as InlineCapture];
  return Object.values(value).flatMap(inlineCaptures);
}
