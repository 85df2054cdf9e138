const PREFIX = "sameframe.editor.";

/** What the editor remembers across reloads. Storage may be forbidden, full or tampered with. */
export function load(name: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

export function save(name: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // It then lasts as long as the page.
  }
}
