import type { Page } from "@playwright/test";
import type { Game } from "sameframe/playwright";
import { canvasGame } from "./pages.ts";

/**
 * A 300x200 canvas game that polls its input, with `html` laid over it. `state.held` lists what is
 * down, `state.seen` what each frame saw, and `state.log` the events of the types in `logged`.
 */
export function pollingGame({ html = "", logged = [] as string[], script = "" } = {}) {
  return `<style>canvas ~ * { position: absolute; margin: 0 }</style>${canvasGame(`
    Object.assign(context.canvas, { width: 300, height: 200 });
    Object.assign(state, { frame: 0, held: [], seen: {}, log: [], presses: 0 });
    const held = new Set();
    const track = (down, up, name) => {
      addEventListener(down, (event) => (state.held = [...held.add(name(event))]), true);
      addEventListener(up, (event) => (held.delete(name(event)), (state.held = [...held])), true);
    };
    track("keydown", "keyup", ({ code }) => code);
    track("mousedown", "mouseup", ({ button }) => "button" + button);
    track("pointerdown", "pointerup", ({ pointerType, pointerId }) => pointerType + pointerId);
    let before = false;
    onFrame(() => {
      const frame = ++state.frame;
      if (held.size > 0) state.seen[frame] = [...held].join();
      if (held.has("Space") && !before) state.presses++;
      before = held.has("Space");
    });
    for (const type of ${JSON.stringify(logged)}) {
      document.addEventListener(type, (event) => state.log.push(window.note?.(event) ?? type), true);
    }
    ${script}`)}${html}`;
}

export async function read(game: Game, member: string) {
  return (await game.call("get_value", { member })).value;
}

/** Empties `state.log`, and returns what was in it. */
export function takeLog(page: Page) {
  return page.evaluate("state.log.splice(0)");
}
