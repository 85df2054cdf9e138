import type { SceneDescription, Seen, SeenElement } from "../../protocol/commands/scene.ts";
import type { Size } from "../../protocol/image.ts";
import type { Point } from "../../protocol/input/actions.ts";

/** One thing to press, or several that are alike. */
export interface Button {
  name: string;
  points: Point[];
  /** A text that is not known to take presses. In many games it does all the same. */
  isGuess?: true;
}

/** What a player has before them. */
export interface View extends Size {
  /** The same for views that differ only in their numbers. */
  id: string;
  texts: string[];
  buttons: Button[];
  hasDom: boolean;
}

export function withoutNumbers(text: string): string {
  return text.replace(/-?\d+([.,:]\d+)*/g, "#");
}

/** The buttons that are known to take presses. */
export function controlsOf({ buttons }: View): Button[] {
  return buttons.filter(({ isGuess }) => !isGuess);
}

export function viewOf({
  width,
  height,
  texts,
  pressable,
  dom,
}: Omit<SceneDescription, "frame">): View {
  const controls = [...pressable, ...dom.filter((element) => element.pressable)];
  const written = [...texts, ...dom.filter((element) => !element.pressable)];
  const named = controls.flatMap((control) => control.text || control.label || []);
  const words = [...named, ...written.map(({ text = "" }) => text)].map(withoutNumbers);
  const isInside = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x < width && y < height;
  const guesses = written.map((text): Button => ({ ...buttonOf(text), isGuess: true }));
  return {
    id: [...new Set(words)].sort().join("\n"),
    width,
    height,
    texts: [...new Set([...written, ...controls].flatMap(({ text }) => text || []))],
    buttons: [...controls.map(buttonOf), ...guesses.filter(({ points }) => points.every(isInside))],
    hasDom: dom.length > 0,
  };
}

function buttonOf(seen: Seen | SeenElement): Button {
  const other = "tag" in seen ? (seen.id ?? seen.tag) : (seen.field ?? seen.texture);
  const listed = "points" in seen ? seen.points : undefined;
  const { x, y } = seen as Point;
  return {
    name: seen.text || seen.label || other || "",
    points: listed?.map(([x, y]) => ({ x, y })) ?? [{ x, y }],
  };
}
