import { h, onKeys } from "./dom.ts";
import { tabState } from "./saved.ts";

const LEAST_DRAWER = 100;
const LEAST_ABOVE_DRAWER = 160;
const KEY_STEP = 40;

/**
 * Keeps the game's element over the gap that the panels leave. It stays where it is in the DOM,
 * since whatever is inside the editor is left out of captures. The styles are inline because
 * html2canvas's copy of the page must have them too.
 */
export function dock(game: HTMLElement, gap: HTMLElement): void {
  Object.assign(game.style, {
    position: "fixed",
    display: "flex",
    alignItems: "safe center",
    justifyContent: "safe center",
    overflow: "auto",
    containerType: "size",
  });
  // With even sides a centred game of the usual sizes lies on whole pixels.
  const even = (length: number): string => `${2 * Math.floor(length / 2)}px`;
  const follow = (): void => {
    const { x, y, width, height } = gap.getBoundingClientRect();
    const corner = { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` };
    Object.assign(game.style, corner, { width: even(width), height: even(height) });
  };
  follow();
  new ResizeObserver(follow).observe(gap);
}

/** The drawer's top edge, which is dragged or moved with the arrow keys. */
export function splitter(frame: HTMLElement, drawer: HTMLElement): HTMLElement {
  const label = "Resize the drawer";
  const edge = h("div", { class: "splitter", role: "separator", tabindex: 0, "aria-label": label });
  const announce = (): void => {
    edge.ariaValueNow = `${Math.round((100 * drawer.offsetHeight) / frame.offsetHeight)}`;
  };
  const resize = (height: number): void => {
    const most = `100vh - ${LEAST_ABOVE_DRAWER}px`;
    frame.style.setProperty("--dragged", `clamp(${LEAST_DRAWER}px, ${height}px, ${most})`);
    tabState.save("drawer", height);
    announce();
  };
  const left = tabState.load("drawer");
  if (typeof left === "number") resize(left);
  edge.addEventListener("focus", announce);
  edge.addEventListener("pointerdown", ({ pointerId }) => edge.setPointerCapture(pointerId));
  edge.addEventListener("pointermove", ({ pointerId, clientY }) => {
    if (edge.hasPointerCapture(pointerId)) resize(drawer.getBoundingClientRect().bottom - clientY);
  });
  onKeys(edge, {
    ArrowUp: () => resize(drawer.offsetHeight + KEY_STEP),
    ArrowDown: () => resize(drawer.offsetHeight - KEY_STEP),
  });
  return edge;
}
