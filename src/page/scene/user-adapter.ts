/**
 * Checks an adapter that a user has registered, which may be plain JavaScript. A wrong answer would
 * otherwise fail far from its cause, or pass for an object that is not on the screen.
 */
import type { EngineAdapter, NodeReader, View } from "./adapter.ts";

type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];
type Rules = Readonly<Record<string, Rule>>;

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
const isText = (value: unknown): boolean => typeof value === "string";
const isTexts = (value: unknown): boolean => Array.isArray(value) && value.every(isText);
const optional = ([expected, accepts]: Rule): Rule => [
  `${expected} or undefined`,
  (value) => value === undefined || accepts(value),
];

const FLAG: Rule = ["a boolean", (value) => typeof value === "boolean"];
const TEXT: Rule = ["a string", isText];
const TEXTS: Rule = ["an array of strings", isTexts];
const NUMBER: Rule = ["a number", Number.isFinite];
const NODES: Rule = ["an array of nodes", Array.isArray];

const READER: Rules = {
  isNode: ["anything", () => true],
  parent: [
    "a node, null or undefined",
    (value) => value === undefined || typeof value === "object",
  ],
  children: NODES,
  types: TEXTS,
  isVisible: FLAG,
  draws: FLAG,
};
const READER_EXTRAS: Rules = {
  label: optional(TEXT),
  text: optional(TEXT),
  textureNames: TEXTS,
  opacity: NUMBER,
  id: NUMBER,
};
const VIEW: Rules = {
  describe: TEXT,
  canvas: optional(["an element", (value) => value instanceof HTMLElement]),
  trees: ["an array of nodes", (value) => Array.isArray(value) && value.every(isObject)],
  bounds: [
    "{ x, y, width, height } of numbers",
    (value) =>
      isObject(value) &&
      ["x", "y", "width", "height"].every((key) => typeof Reflect.get(value, key) === "number"),
  ],
};

/** Throws a `TypeError` if it is no adapter at all. What it does wrong later, it throws then. */
export function checkedAdapter(given: unknown): EngineAdapter {
  const adapter = given as EngineAdapter;
  const fault = !isObject(given)
    ? `It got ${kindOf(given)}`
    : (!(isText(adapter.name) && adapter.name.trim()) && "This one has no name") ||
      (typeof adapter.install !== "function" && "This one has no install function");
  if (fault)
    throw new TypeError(`registerEngine takes an adapter: { name, install(host) }. ${fault}.`);

  return {
    name: adapter.name,
    install(host) {
      const views = new WeakMap<View, View>();
      let reader: NodeReader | undefined;
      const own = adapter.install({
        ...host,
        addView: host.guard((view) => {
          // So an adapter that never says `rendered` cannot keep the game from getting ready.
          const defaults = { readyByLoad: true };
          if (!views.has(view)) views.set(view, checked("A view", view, VIEW, {}, defaults));
          host.addView(views.get(view) as View);
        }),
        removeView: (view) => host.removeView(views.get(view) as View),
        rendered: host.guard((view) => {
          if (!views.has(view))
            throw new Error("host.rendered takes a view that addView was given");
          // Waits look at the scene now, for which they need the reader.
          if (reader) host.rendered(views.get(view) as View);
        }),
      });
      if (own instanceof Promise) {
        own.catch(() => {});
        throw new Error("install must not be async. Return the reader, and add the view later");
      }
      reader = checked("What install returns", own, READER, READER_EXTRAS);
      return reader;
    },
  };
}

/** `part`, with a check on what each function that has a rule returns. */
function checked<Part extends object>(
  title: string,
  part: Part,
  required: Rules,
  extras: Rules,
  defaults: object = {},
): Part {
  const members: Record<string, unknown> = Object(part);
  const isFunction = (name: string): boolean => typeof members[name] === "function";
  const given = Object.keys(extras).filter((name) => members[name] !== undefined);
  const missing = [...Object.keys(required), ...given].filter((name) => !isFunction(name));
  if (missing.length > 0) throw new Error(`${title} lacks the functions ${missing.join(", ")}`);
  const rules = { ...required, ...extras };
  // The target is not `part`, which may be frozen. Its own `this` keeps private fields working.
  return new Proxy({} as Part, {
    get(_, name: string): unknown {
      const member = members[name] ?? Reflect.get(defaults, name);
      if (typeof member !== "function") return member;
      return (...parameters: unknown[]): unknown => {
        const answer: unknown = Reflect.apply(member, part, parameters);
        const rule = rules[name];
        if (!rule || rule[1](answer)) return answer;
        throw new Error(`${name}() must return ${rule[0]}, but gave ${kindOf(answer)}`);
      };
    },
  });
}

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.slice(0, 3).map(kindOf).join(", ")}]`;
  if (isObject(value)) return `{ ${Object.keys(value).slice(0, 6).join(", ")} }`;
  return typeof value === "string" || typeof value === "function"
    ? `a ${typeof value}`
    : String(value);
}
