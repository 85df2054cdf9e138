type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

/** Makes an element. A string child is always text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function svg(tag: string, attributes: Attributes): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  return element;
}

/** Undefined removes an attribute. So does false, except from an ARIA state, which spells it out. */
export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    const absent = value === undefined || (value === false && !name.startsWith("aria-"));
    if (absent) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

/** Unchanged text is left alone, so that it stays selected and costs no layout. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function button(
  attributes: Attributes,
  onClick: (event: MouseEvent) => unknown,
  ...children: Child[]
): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

export function group(label: string, ...buttons: HTMLElement[]): HTMLElement {
  return h("div", { class: "group", role: "group", "aria-label": label }, ...buttons);
}

/**
 * A click often changes what is under the pointer: a list moves up, or a picture opens. The second
 * half of a double-click then counts only if it lands on the control that took the first.
 */
export function ignoreStrayDoubleClicks(root: ShadowRoot): void {
  let first: Element | null = null;
  const check = (event: Event): void => {
    const control = (event.target as Element).closest("button, a, input, summary, [role]");
    if ((event as MouseEvent).detail <= 1) first = control;
    if (control === first) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", check, { capture: true });
}

/** Runs the action that is named after a pressed key, in place of the key's default. */
export function onKeys(element: HTMLElement, actions: Record<string, () => unknown>): void {
  element.addEventListener("keydown", (event) => {
    const action = actions[chordOf(event)];
    if (!action || event.isComposing || event.defaultPrevented) return;
    // An action returns false to leave the key alone.
    if (action() !== false) event.preventDefault();
  });
}

function chordOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
  return [...held.filter(Boolean), name].join("+");
}

export interface Row<Item> {
  element: HTMLElement;
  update(item: Item): void;
}

/** Keeps one element for each key, so that a refresh loses neither focus nor half-typed text. */
export function keyedList<Item extends { key: string }>(
  parent: HTMLElement,
  create: (item: Item) => Row<Item>,
): (items: readonly Item[]) => void {
  const rows = new Map<string, Row<Item>>();
  return (items) => {
    const wanted = new Set(items.map(({ key }) => key));
    for (const [key, { element }] of rows) {
      if (wanted.has(key)) continue;
      rows.delete(key);
      element.remove();
    }
    let next = parent.firstElementChild;
    for (const item of items) {
      const row = rows.get(item.key) ?? create(item);
      rows.set(item.key, row);
      row.update(item);
      if (row.element === next) next = next.nextElementSibling;
      else parent.insertBefore(row.element, next);
    }
  };
}
