import { composed, tidyText } from "../../util/text.ts";

/** What a keyboard gives for the marks of typeset text. */
const TYPED_FORMS: readonly [RegExp, string][] = [
  [/[‘’‚‛ʼ′´]/g, "'"],
  [/[“”„‟″]/g, '"'],
  [/[\u2010-\u2015\u2212]/g, "-"],
  [/…/g, "..."],
  // A soft hyphen, a zero-width space, direction marks, a word joiner and an emoji's style.
  [/[\u00ad\u200b\u200e\u200f\u2060]|\ufe0e|\ufe0f/g, ""],
];

/** Text as a person would type it: on one line, with plain quotes, dashes and dots. */
export function typedText(text: string): string {
  if (!/[\u00ad-\uffff]/.test(text)) return tidyText(text);
  return tidyText(
    TYPED_FORMS.reduce((all, [marks, typed]) => all.replace(marks, typed), composed(text)),
  );
}

/** Text as targets compare it, in which letter case does not count either. */
export function plainText(text: string | null | undefined): string {
  return text ? typedText(text).toLowerCase() : "";
}

/** A `hierarchyPath` with one slash before each step and no space around it. The stage's is empty. */
export function tidyPath(path: string): string {
  const steps = composed(path)
    .split("/")
    .map((step) => step.trim());
  return steps.map((step) => step && `/${step}`).join("");
}
