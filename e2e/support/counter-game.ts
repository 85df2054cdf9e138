import { canvasGame } from "./pages.ts";

/** Walks while D is down, rolls a die on each frame and on each click, and keeps count in storage. */
export function counterGame(script = "") {
  return canvasGame(`
    Object.assign(state, { x: 0, roll: 0, clicks: [], bonus: 0 });
    state.loads = localStorage.loads = Number(localStorage.getItem("loads")) + 1;
    state.began = Date.now();
    let walking = false;
    addEventListener("keydown", ({ code }) => (walking ||= code === "KeyD"));
    addEventListener("keyup", () => (walking = false));
    addEventListener("pointerdown", ({ clientX }) => {
      state.clicks.push([clientX, Math.random()]);
      localStorage.setItem("clicks", Number(localStorage.clicks ?? 0) + 1);
    });
    onFrame(() => {
      state.x += walking ? 1 + state.bonus : 0;
      state.roll = Math.random();
      context.clearRect(0, 0, 64, 48);
      context.fillText(state.x, 2, 20);
    });
    ${script}`);
}
