import { looseName, matchName, nearestName, quote } from "../../util/text.ts";

/** A key of a US keyboard, or a character that is on none of its keys. */
export interface Key {
  /** Reads back as this same key. */
  name: string;
  code: string;
  key: string;
  /** Its `key` while Shift is down. */
  shifted: string;
  keyCode: number;
  location: number;
}

const BY_CODE = new Map<string, Key>();
const BY_CHARACTER = new Map<string, Key>();

function add(code: string, keyCode: number, key = code, shifted = key, location = 0): void {
  const entry = { name: code, code, key, shifted, keyCode, location };
  BY_CODE.set(code, entry);
  if (key.length > 1 || location > 0) return;
  BY_CHARACTER.set(shifted, { ...entry, name: shifted, key: shifted });
  BY_CHARACTER.set(key, entry);
}

for (const letter of "ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
  add(`Key${letter}`, letter.charCodeAt(0), letter.toLowerCase(), letter);
}
for (const [digit, shifted] of [...")!@#$%^&*("].entries()) {
  add(`Digit${digit}`, 48 + digit, `${digit}`, shifted);
  add(`Numpad${digit}`, 96 + digit, `${digit}`, `${digit}`, 3);
}
for (let number = 1; number <= 24; number++) add(`F${number}`, 111 + number);
for (const [key, keyCode] of Object.entries({ Shift: 16, Control: 17, Alt: 18, Meta: 91 })) {
  add(`${key}Left`, keyCode, key, key, 1);
  add(`${key}Right`, key === "Meta" ? 92 : keyCode, key, key, 2);
}
for (const [code, keyCode] of Object.entries({
  ...{ Backspace: 8, Tab: 9, Enter: 13, Pause: 19, CapsLock: 20, Escape: 27, PageUp: 33 },
  ...{ PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40 },
  ...{ PrintScreen: 44, Insert: 45, Delete: 46, ContextMenu: 93, NumLock: 144, ScrollLock: 145 },
})) {
  add(code, keyCode);
}
add("Space", 32, " ");
add("Semicolon", 186, ";", ":");
add("Equal", 187, "=", "+");
add("Comma", 188, ",", "<");
add("Minus", 189, "-", "_");
add("Period", 190, ".", ">");
add("Slash", 191, "/", "?");
add("Backquote", 192, "`", "~");
add("BracketLeft", 219, "[", "{");
add("Backslash", 220, "\\", "|");
add("BracketRight", 221, "]", "}");
add("Quote", 222, "'", '"');
add("NumpadEnter", 13, "Enter", "Enter", 3);
add("NumpadMultiply", 106, "*", "*", 3);
add("NumpadAdd", 107, "+", "+", 3);
add("NumpadSubtract", 109, "-", "-", 3);
add("NumpadDecimal", 110, ".", ".", 3);
add("NumpadDivide", 111, "/", "/", 3);
BY_CHARACTER.set("\n", BY_CODE.get("Enter") as Key).set("\t", BY_CODE.get("Tab") as Key);

const CODES = [...BY_CODE.keys()];
const ALIASES = new Map(
  Object.entries({
    ...{ shift: "ShiftLeft", control: "ControlLeft", ctrl: "ControlLeft", alt: "AltLeft" },
    ...{ option: "AltLeft", meta: "MetaLeft", cmd: "MetaLeft", command: "MetaLeft" },
    ...{ up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" },
    ...{ esc: "Escape", return: "Enter", del: "Delete", spacebar: "Space" },
  }),
);

export function keyOfCharacter(character: string): Key {
  const plain = { name: character, code: "", key: character, shifted: character };
  return BY_CHARACTER.get(character) ?? { ...plain, keyCode: 0, location: 0 };
}

export function keyOfCode(code: string): Key | undefined {
  return BY_CODE.get(code);
}

function keyNamed(name: string): Key | undefined {
  if ([...name].length === 1) return keyOfCharacter(name);
  if (name !== name.trim()) return keyNamed(name.trim());
  return (
    BY_CODE.get(name) ?? BY_CODE.get(ALIASES.get(looseName(name)) ?? matchName(name, CODES) ?? "")
  );
}

/** `Control+a` is two keys. A `+` that follows another, or stands alone, is the key itself. */
function namesIn(chord: string): string[] {
  return chord.trim().length <= 1 ? [chord] : chord.trim().split(/(?<=[^+\s]\s{0,8})\+/);
}

/** The keys of a name or a chord, in the order in which they go down. */
export function keysOf(chord: string): Key[] {
  return namesIn(chord).flatMap((name) => keyNamed(name) ?? []);
}

export function problemWithKeys(chord: string): string | undefined {
  const unknown = namesIn(chord).find((name) => !keyNamed(name));
  if (unknown === undefined) return undefined;
  const nearest = unknown.trim() && nearestName(unknown, CODES);
  const guess = nearest ? `Did you mean ${quote(nearest)}? ` : "";
  return `Unknown key ${quote(unknown || chord)}. ${guess}Give a DOM code name (Space, KeyW, ArrowUp), one character, or a chord (Shift+KeyW). For text, use action "type".`;
}
