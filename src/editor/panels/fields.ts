import type { MemberSummary } from "../../protocol/commands/values.ts";
import { h, onKeys, setAttributes, setText } from "../dom.ts";

/** Writes the member. Resolves to what it then holds, or to undefined if the game refused. */
export type Commit = (value: unknown) => Promise<{ value: unknown } | undefined>;

export interface Field {
  element: HTMLElement;
  show(member: MemberSummary): void;
}

const SCALARS = new Set(["number", "string", "boolean", "bigint", "enum", "null"]);
const COLOUR_NAME = /(tint|colou?r)$/i;

export function hasMembers({ type }: MemberSummary): boolean {
  return !SCALARS.has(type) && type !== "unknown" && type !== "function";
}

export function kindOf(member: MemberSummary): keyof typeof FIELDS {
  const { type, value, writable, choices } = member;
  // Writing back a string that was cut short would lose the rest of it.
  const isCut = type === "string" && /^.{200,}…$/s.test(`${value}`);
  if (!writable || !SCALARS.has(type) || isCut) return "fixed";
  return choices ? "choice" : type === "boolean" ? "toggle" : "text";
}

export const FIELDS = { fixed, choice, toggle, text };

function fixed(): Field {
  const element = h("span", { class: "value" });
  const show = (member: MemberSummary): void => {
    setText(element, member.error ?? (hasMembers(member) ? summaryOf(member) : textOf(member)));
    setAttributes(element, { title: element.textContent ?? "" });
  };
  return { element, show };
}

function toggle(commit: Commit): Field {
  const element = h("input", { type: "checkbox" });
  element.addEventListener("change", () => commit(element.checked));
  const show = ({ value }: MemberSummary): void => {
    element.checked = value === true;
  };
  return { element, show };
}

function choice(commit: Commit): Field {
  const element = h("select");
  element.addEventListener("change", () => commit(element.value));
  let shown: string | undefined;
  const show = ({ value, choices = [] }: MemberSummary): void => {
    // Touching the options would disturb an open list.
    if (shown === `${value}` && element.value === shown) return;
    shown = `${value}`;
    element.replaceChildren(
      ...[...new Set([...choices, shown])].map((name) => new Option(name, name)),
    );
    element.value = shown;
  };
  return { element, show };
}

/** A text area, since an input would drop a string's line breaks. */
function text(commit: Commit): Field {
  const element = h("textarea", { rows: 1, spellcheck: "false" });
  let member: MemberSummary;
  const isTyping = (): boolean => element.hasAttribute("data-typing");
  const show = (latest: MemberSummary): void => {
    member = latest;
    if (isTyping() || element.value === textOf(latest)) return;
    element.value = textOf(latest);
    // A value that changes every frame can then still be typed over.
    if (element.matches(":focus")) element.select();
  };
  const stopTyping = (): void =>
    setAttributes(element, { "data-typing": undefined, "aria-invalid": undefined });
  const submit = async (): Promise<void> => {
    if (!isTyping() || element.readOnly) return;
    element.readOnly = true;
    const written = await commit(member.type === "null" ? parsed(element.value) : element.value);
    element.readOnly = false;
    if (!written && element.matches(":focus"))
      return setAttributes(element, { "aria-invalid": true });
    stopTyping();
    show({ ...member, ...written });
  };
  element.addEventListener("input", () => setAttributes(element, { "data-typing": "" }));
  element.addEventListener("focus", () => element.select());
  element.addEventListener("blur", submit);
  onKeys(element, {
    Enter: submit,
    Escape: () => {
      if (!isTyping()) return false;
      stopTyping();
      return show(member);
    },
  });
  return { element, show };
}

function parsed(typed: string): unknown {
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

function textOf({ name, value }: Pick<MemberSummary, "name" | "value">): string {
  if (typeof value !== "number") return typeof value === "string" ? value : JSON.stringify(value);
  if (!Number.isInteger(value)) return `${Number(value.toPrecision(7))}`;
  const isColour = COLOUR_NAME.test(name) && value >= 0 && value <= 0xffffff;
  return isColour ? `#${value.toString(16).padStart(6, "0")}` : `${value}`;
}

function summaryOf({ type, value }: MemberSummary): string {
  if (Array.isArray(value)) return value.length === 0 ? "[]" : type;
  const { x, y, ...rest } = Object(value);
  const isPoint = typeof x === "number" && typeof y === "number" && Object.keys(rest).length === 0;
  return isPoint ? [x, y].map((side) => textOf({ name: "", value: side })).join(", ") : type;
}
