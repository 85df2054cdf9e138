import type { Container, Text } from "pixi.js";
import type { EngineHost } from "../../page/scene/adapter.ts";
import { subtree } from "../subtree.ts";

const TEXT_PIPES = new Set(["text", "bitmapText", "htmlText"]);

/** What a text object shows. A `SplitText` holds lines of words of letters, and counts as one. */
export function textOf(node: Container): string | undefined {
  const isText = node.renderPipeId
    ? TEXT_PIPES.has(node.renderPipeId) && !isSplitText(node.parent?.parent?.parent)
    : isSplitText(node);
  if (!isText) return undefined;
  const { text, style } = node as Text;
  const source = String(text ?? "");
  if (node.renderPipeId === "htmlText") return withoutMarkup(source);
  const tags = node.renderPipeId === "bitmapText" ? undefined : style?.tagStyles;
  return tags ? withoutTags(source, tags) : source;
}

export function isSplitText(node: Container | null | undefined): boolean {
  return (node as { _originalText?: string } | null | undefined)?._originalText !== undefined;
}

/** Pixi shows a tag as it is, unless the style defines it. */
function withoutTags(text: string, tags: object): string {
  return text.replace(/<\/?([^<>]*)>/g, (tag, name: string) =>
    Object.hasOwn(tags, name.trim()) ? "" : tag,
  );
}

export function withoutMarkup(html: string): string {
  return html
    .replace(/<style\b[^<>]*>[^<]*<\/style>/gi, "")
    .replace(/<(br|\/p|\/div|\/li|\/h\d)\b[^<>]*>/gi, "\n")
    .replace(/<\/?[a-z][^<>]*>/gi, "")
    .replace(/&#?\w+;/g, decoded);
}

function decoded(entity: string): string {
  const { body } = new DOMParser().parseFromString(`<body>${entity}`, "text/html");
  return `${body.textContent}`.replace("\u00a0", " ");
}

/** Tells the host of each text in a tree that was drawn into `image`. */
export function notePaintedText(
  { paintedText }: Pick<EngineHost, "paintedText">,
  read: typeof textOf,
  container: Container,
  image: object,
): void {
  for (const node of subtree(container)) {
    const text = read(node);
    if (text) paintedText.add(image, text);
  }
}
