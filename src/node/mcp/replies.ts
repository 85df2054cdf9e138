import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Capture } from "../../protocol/commands/capture.ts";
import type { Envelope } from "../../protocol/envelope.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { looseName } from "../../util/text.ts";
import { asidesOf } from "../asides.ts";
import { type InlineCapture, inlineCaptures } from "../images.ts";
import type { ToolInput } from "./tool-schema.ts";

const IMAGE_LIMITS = `A reply holds at most ${LIMITS.mcp.images} images and ${LIMITS.mcp.imagesLength / 2 ** 20} MiB of them. Ask for smaller ones, or use save_path.`;
const SIZING = new Set(["width", "height", "maxresolution"]);

/** Makes a command's captures suit a model, unless the call sizes them or only saves them. */
export function sizedForModel(command: string, parameters: ToolInput): ToolInput {
  const name = looseName(command);
  if (name === "capturegameview" || name === "capturesceneview") return sized(parameters);
  const onMet = parameters.on_met as { capture?: ToolInput } | undefined;
  if (name !== "waitfor" || typeof onMet?.capture !== "object" || !onMet.capture) return parameters;
  return { ...parameters, on_met: { ...onMet, capture: sized(onMet.capture) } };
}

function sized(capture: ToolInput): ToolInput {
  const names = Object.keys(capture).map(looseName);
  const onlySaves = names.includes("savepath") && !names.includes("includeimage");
  if (onlySaves || names.some((name) => SIZING.has(name))) return capture;
  return { ...capture, max_resolution: LIMITS.mcp.imageSide };
}

export function textReply(text: string, isError = false): CallToolResult {
  const { textLength } = LIMITS.mcp;
  const note = `\n[Cut at ${textLength} of ${text.length} characters. Ask for less.]`;
  const shown = text.length > textLength ? text.slice(0, textLength) + note : text;
  return { content: [{ type: "text", text: shown }], ...(isError && { isError }) };
}

/** The result as text, and each capture in it as an image. */
export function replyOf(envelope: Envelope, failed = !envelope.success): CallToolResult {
  const captures = inlineCaptures(envelope);
  const shown = thatFit(captures);
  const images = shown.flatMap((capture) => [
    { type: "text" as const, text: captionOf(capture) },
    { type: "image" as const, data: capture.base64, mimeType: "image/png" },
  ]);
  for (const capture of captures) delete (capture as Capture).base64;
  const body = envelope.success ? envelope.result : { ...envelope, success: undefined };
  const lines = [
    JSON.stringify(body),
    ...(envelope.success ? asidesOf(envelope).map((aside) => `Warning: ${aside}`) : []),
    ...(captures.length > shown.length
      ? [`${shown.length} of ${captures.length} images follow. ${IMAGE_LIMITS}`]
      : []),
  ];
  const reply = textReply(lines.join("\n"), failed);
  return { ...reply, content: [...reply.content, ...images] };
}

function thatFit(captures: InlineCapture[]): InlineCapture[] {
  let length = 0;
  return captures.slice(0, LIMITS.mcp.images).filter(({ base64 }) => {
    length += base64.length;
    return length <= LIMITS.mcp.imagesLength;
  });
}

function captionOf({ frame, source, scale, scaleY = scale, origin }: Capture): string {
  if (source === "scene") return `Frame ${frame}, the whole stage.`;
  const [x, y] = [origin?.x, origin?.y].map((offset) => (offset ? ` + ${offset}` : ""));
  return `Frame ${frame}. To click a point of this image: x = imageX / ${scale}${x}, y = imageY / ${scaleY}${y}.`;
}
