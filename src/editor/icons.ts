import { button, svg } from "./dom.ts";

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  logo: "M2 5.5V2h3.5M10.5 2H14v3.5M14 10.5V14h-3.5M5.5 14H2v-3.5M6.5 6.5h3v3h-3z",
  play: "M4.5 3v10l8.5-5z",
  pause: "M4 3h2v10H4zM10 3h2v10h-2z",
  step: "M3.5 3.5v9L10 8zM12.5 3v10",
  back: "M12.5 3.5v9L6 8zM3.5 3v10",
  pick: "M13.5 6V2.5h-11v11H6M7.5 7.5l2.5 6.5 1.1-2.9L14 10z",
  copy: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  flag: "M4 14V2.5M4 3h8.5l-2 3 2 3H4",
  save: "M8 2.5v7.5M5 7l3 3 3-3M2.5 11v2.5h11V11",
  open: "M2 12.5v-9h4l1.5 1.5h5v2M2 12.5 4 7h10.5l-2 5.5z",
  stop: "M4 4h8v8H4z",
  undo: "M5.5 3 2.5 6l3 3M3 6h7a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3M13 6H6a3.5 3.5 0 0 0 0 7h3",
  camera: "M2 5h2.5l1-2h5l1 2H14v8H2zM8 6.7a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  screen: "M2 3h12v8H2zM5.5 13.5h5",
  scene: "m8 2 6 3.2-6 3.2-6-3.2zM2 8.2l6 3.2 6-3.2M2 11l6 3.2 6-3.2",
  chevron: "m6 4 4 4-4 4",
  close: "m4 4 8 8M12 4l-8 8",
  clear: "M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11zM4.2 11.8l7.6-7.6",
  collapse: "M4 11h8",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const picture = svg("svg", {
    viewBox: "0 0 16 16",
    class: `icon icon-${name}`,
    "aria-hidden": true,
  });
  picture.append(svg("path", { d: PATHS[name] }));
  return picture;
}

export function iconButton(
  name: IconName,
  label: string,
  onClick: (event: MouseEvent) => unknown,
  key?: string,
): HTMLButtonElement {
  const names = { "aria-label": label, title: key ? `${label} (${key})` : label };
  return button({ class: "tool", ...names, "aria-keyshortcuts": key }, onClick, icon(name));
}
