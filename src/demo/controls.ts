import type { PointData } from "pixi.js";
import { ARENA } from "./arena.ts";
import { type Intent, thrustToward } from "./level/intent.ts";

const KEYS = {
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  up: ["KeyW", "ArrowUp"],
  down: ["KeyS", "ArrowDown"],
  fire: ["Space"],
  confirm: ["Enter", "NumpadEnter"],
};
const GAME_KEYS = new Set(Object.values(KEYS).flat());

/** The page has other controls beside the game, and they keep the keys that operate them. */
function belongsToPage(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches("input, textarea, select")) return true;
  const activates = [...KEYS.fire, ...KEYS.confirm].includes(event.code);
  return activates && target.matches("button, a, summary");
}

/** Turns the keyboard and the pointer into one intent per frame. */
export class Controls {
  private readonly heldKeys = new Set<string>();
  /** A tap can begin and end between two frames, and must still count. */
  private readonly tappedKeys = new Set<string>();
  private heldPointer: PointData | undefined;
  private tappedPointer: PointData | undefined;

  constructor(viewport: HTMLElement, onConfirm: () => void) {
    window.addEventListener("keydown", (event) => {
      if (!GAME_KEYS.has(event.code) || belongsToPage(event)) return;
      event.preventDefault();
      this.heldKeys.add(event.code);
      this.tappedKeys.add(event.code);
      if (KEYS.confirm.includes(event.code) && !event.repeat) onConfirm();
    });
    window.addEventListener("keyup", (event) => this.heldKeys.delete(event.code));
    window.addEventListener("blur", () => this.heldKeys.clear());

    viewport.addEventListener("pointerdown", (event) => {
      this.heldPointer = toArena(event, viewport);
      this.tappedPointer = this.heldPointer;
    });
    window.addEventListener("pointermove", (event) => {
      if (this.heldPointer) this.heldPointer = toArena(event, viewport);
    });
    for (const release of ["pointerup", "pointercancel", "blur"]) {
      window.addEventListener(release, () => {
        this.heldPointer = undefined;
      });
    }
  }

  /** Call once per frame: it uses up the taps. */
  read(ship: PointData): Intent {
    const pointer = this.heldPointer ?? this.tappedPointer;
    const x = this.pressure(KEYS.right) - this.pressure(KEYS.left);
    const y = this.pressure(KEYS.down) - this.pressure(KEYS.up);
    const firing = pointer !== undefined || this.pressure(KEYS.fire) > 0;
    this.tappedKeys.clear();
    this.tappedPointer = undefined;
    const steersByPointer = pointer && x === 0 && y === 0;
    return { thrust: steersByPointer ? thrustToward(ship, pointer) : { x, y }, firing };
  }

  private pressure(codes: string[]): number {
    return Number(codes.some((code) => this.heldKeys.has(code) || this.tappedKeys.has(code)));
  }
}

function toArena(event: PointerEvent, viewport: HTMLElement): PointData {
  const box = viewport.getBoundingClientRect();
  const scale = ARENA.width / box.width;
  return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
}
