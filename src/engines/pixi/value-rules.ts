/** What Pixi's own members take. Pixi checks nothing on a write, and throws on a later render. */
import type { ValueRule } from "../../page/scene/capabilities.ts";
import { between, clearable, oneOf, type Rules, sameKindAs, TEXT } from "../value-rules.ts";

const FILTERS: ValueRule = {
  ...clearable("a list of filters"),
  accepts: (value) => value === null || (Array.isArray(value) && value.length === 0),
};
const COLOUR: ValueRule = {
  expected: "a colour, such as #ff8800",
  accepts: (value) =>
    typeof value === "string" && (/^(0x)?[\da-f]{6}$/i.test(value) || CSS.supports("color", value)),
};
/** Text is drawn into a texture, and WebGL cannot make one much larger than this. */
const TEXT_SIZE = 4096;

const CONTAINER: Rules = {
  mask: clearable("a display object"),
  hitArea: clearable("a shape"),
  filterArea: clearable("a Rectangle"),
  boundsArea: clearable("a Rectangle"),
  cullArea: clearable("a Rectangle"),
  filters: FILTERS,
  eventMode: oneOf("none passive auto static dynamic"),
  blendMode: oneOf(`inherit normal add multiply screen erase none min max normal-npm add-npm
    screen-npm color color-burn color-dodge darken difference divide exclusion hard-light hard-mix
    lighten linear-burn linear-dodge linear-light luminosity negation overlay pin-light saturation
    soft-light subtract vivid-light`),
};

const TEXT_NODE: Rules = { text: TEXT, resolution: between(0.1, 16) };

const TEXT_STYLE: Rules = {
  align: oneOf("left center right justify"),
  fontStyle: oneOf("normal italic oblique"),
  fontVariant: oneOf("normal small-caps"),
  fontWeight: oneOf("normal bold bolder lighter 100 200 300 400 500 600 700 800 900"),
  textBaseline: oneOf("alphabetic top hanging middle ideographic bottom"),
  whiteSpace: oneOf("normal pre pre-line"),
  fontSize: between(1, TEXT_SIZE),
  padding: between(0, TEXT_SIZE),
  lineHeight: between(0, TEXT_SIZE),
  leading: between(-TEXT_SIZE, TEXT_SIZE),
  letterSpacing: between(-TEXT_SIZE, TEXT_SIZE),
  filters: FILTERS,
};

const ANIMATED_SPRITE: Rules = {
  onComplete: clearable("a function"),
  onFrameChange: clearable("a function"),
  onLoop: clearable("a function"),
};

const SCALE_MODE = oneOf("linear nearest");
/** The rest of a texture's source describes memory that the GPU has already laid out. */
const SOURCE: Rules = {
  scaleMode: SCALE_MODE,
  minFilter: SCALE_MODE,
  magFilter: SCALE_MODE,
  addressMode: oneOf("clamp-to-edge repeat mirror-repeat"),
};
export const GPU_DATA: ValueRule = { expected: "only what Pixi puts there", accepts: () => false };

/** Members of a node that hold an object of Pixi's. */
const PARTS = new Set(
  "texture style context fillStyle strokeStyle filters geometry shader bounds tileTransform".split(
    " ",
  ),
);

export function ruleFor(
  node: object,
  path: readonly string[],
  held: unknown,
): ValueRule | undefined {
  const [first = "", name = first] = [path[0], path.at(-1)];
  const inTable = (rules: Rules | false): ValueRule | undefined =>
    rules && Object.hasOwn(rules, name) ? rules[name] : undefined;
  const isText = "_style" in node;
  if (path.length === 1) {
    return (
      inTable(CONTAINER) ??
      inTable(isText && TEXT_NODE) ??
      inTable("gotoAndPlay" in node && ANIMATED_SPRITE) ??
      inTable("geometry" in node && { shader: clearable("a Shader") })
    );
  }
  // Pixi's parts are behind getters. A field of the same name is the game's own.
  if (!PARTS.has(first) || Object.hasOwn(node, first) || name === "label") return undefined;
  if (path.includes("source")) return inTable(SOURCE) ?? GPU_DATA;
  if (first === "geometry" || path.includes("instructions")) return GPU_DATA;
  if (isText && first === "style" && path.length === 2) {
    // These two may be cleared, or made from a colour or an object.
    if (name === "stroke" || name === "dropShadow") return undefined;
    return inTable(TEXT_STYLE) ?? ruleInPart(held, name);
  }
  return ruleInPart(held, name);
}

function ruleInPart(held: unknown, name: string): ValueRule | undefined {
  const isColour = typeof held === "string" && (name === "color" || name === "fill");
  return isColour ? COLOUR : sameKindAs(held, "Pixi");
}
