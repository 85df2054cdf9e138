// Rewrites a bundle that runs in the game's page, libraries included, so that the game cannot break
// it by replacing a global or by adding to a prototype. No source file has to take care of that.
//
//   new Map(), JSON.parse(text)   use the browser's originals, saved as the runtime starts
//   scrollX, window.scrollX       call the original getter
//   globalThis.name               is left alone: it is how source code reaches the game's own
//   { key: 1 }, class Thing {}    get a private prototype in place of Object.prototype
//   for (key in object)           skips what was added to Object.prototype or Array.prototype
//
// The rewritten code calls `src/page/platform/isolation`.
import globals from "globals";
import { type ESTree, parseSync, transformWithOxc, Visitor } from "vite";

/** A page cannot replace the first seven, and `eval` works only under its own name. */
const LEFT_ALONE = "window document location top undefined NaN Infinity globalThis eval".split(" ");
/** The window inherits these, and a script's `function dispatchEvent() {}` would hide them. */
const INHERITED = ["addEventListener", "removeEventListener", "dispatchEvent"];
/** Old libraries overwrite these classes' functions, as the harness itself does the last four. */
const METHODS = [
  ...Object.entries({ Object, Array, JSON, Reflect, Promise }).flatMap(([name, owner]) =>
    Object.getOwnPropertyNames(owner)
      .filter((key) => typeof Reflect.get(owner, key) === "function")
      .map((key) => `${name}.${key}`),
  ),
  ...["performance.now", "Date.now", "Math.random", "console.log"],
];
/** Libraries read these from `document.defaultView`, where no name shows that it is the window. */
const OF_ANY_VIEW = /^(getComputedStyle|inner(Width|Height)|page[XY]Offset|devicePixelRatio)$/;
const NAMES = Object.keys({ ...globals.builtin, ...globals.browser }).filter(
  (name) => !LEFT_ALONE.includes(name) && !INHERITED.includes(name),
);

/** `support` is the bundle of `isolation/main.ts`, which declares `$isolation`. */
export async function isolate(bundle: string, support: string): Promise<string> {
  const { code } = await transformWithOxc(withOwnObjects(bundle), "bundle.js", {
    define: replacements(),
  });
  const used = [...new Set(code.match(/(?<=\$saved_)[\w$]+/g))];
  return `(() => {
    "use strict";
    ${support}
    const { own: $own, listable: $listable, originals: $originals } = $isolation;
    const { save: $save, original: $original } = $isolation;
    const $ownClass = (type) => ($own(type.prototype), type);
    const $view = (owner) => (owner === window ? $originals : owner);
    ${used.map(declarationOf).join("\n")}
    ${code}
  })();`;
}

/** A name in lower case may be a live value, so its saved form is a function that reads it. */
function isWindowMember(path: string): boolean {
  return /^[a-z]\w*$/.test(path);
}

function replacements(): Record<string, string> {
  const define: Record<string, string> = {};
  for (const path of [...NAMES, ...METHODS]) {
    const saved = `$saved_${path.replace(".", "$")}`;
    if (isWindowMember(path)) define[path] = define[`window.${path}`] = `${saved}()`;
    // An expression and not a name, so that `Math.random = …` is left as it is.
    else define[path] = `(0, ${saved})`;
  }
  for (const name of INHERITED) {
    define[name] = define[`window.${name}`] = `$saved_EventTarget.prototype.${name}.bind(window)`;
  }
  return define;
}

function declarationOf(name: string): string {
  const path = name.replace("$", ".");
  return isWindowMember(path)
    ? `$save("${path}"); const $saved_${name} = () => $originals.${name};`
    : `const $saved_${name} = $original("${path}");`;
}

function withOwnObjects(code: string): string {
  const insertions: { at: number; text: string }[] = [];
  const insert = (at: number, text: string): void => void insertions.push({ at, text });
  const around = ({ start, end }: ESTree.Span, opening: string): void => {
    insert(start, opening);
    insert(end, ")");
  };
  const ownRests = (patterns: unknown): string =>
    restsIn(patterns)
      .map((name) => `$own(${name})`)
      .join(",");
  const inFunction = ({ params, body }: ESTree.Function | ESTree.ArrowFunctionExpression): void => {
    const calls = ownRests(params);
    if (calls && body?.type === "BlockStatement") insert(body.start + 1, `${calls};`);
    else if (calls && body) around(body, `(${calls},`);
  };
  // Spreading reads only an object's own keys, so these need not pay for a prototype.
  const spread = new Set<ESTree.Expression>();
  const markSpread = (node: ESTree.Expression): void => {
    if (node.type === "ParenthesizedExpression") markSpread(node.expression);
    else if (node.type === "LogicalExpression") markSpread(node.right);
    else spread.add(node);
  };
  new Visitor({
    SpreadElement: ({ argument }) => markSpread(argument),
    ObjectExpression(node) {
      const setsPrototype = node.properties.some((one) => code.startsWith("__proto__", one.start));
      if (!setsPrototype && !spread.has(node)) around(node, " $own(");
    },
    MemberExpression({ object, property }) {
      const name = code.slice(property.start, property.end);
      const owner = code.slice(object.start, object.end);
      if (!OF_ANY_VIEW.test(name) || /^globalThis$|\?\./.test(owner)) return;
      insert(object.start, " $view(");
      insert(object.end, `, $saved_${name})`);
    },
    // A static block would do for both, but each is one more function to compile at every load.
    ClassDeclaration({ superClass, id, end }) {
      if (!superClass) insert(end, `$ownClass(${id?.name});`);
    },
    ClassExpression({ superClass, start, end }) {
      if (superClass) return;
      insert(start, " ($ownClass(");
      insert(end, "))");
    },
    ForInStatement: ({ right }) => around(right, " $listable("),
    FunctionDeclaration: inFunction,
    FunctionExpression: inFunction,
    ArrowFunctionExpression: inFunction,
    "VariableDeclarator:exit"({ id, init, end }) {
      if (init && ownRests(id)) insert(end, `, {} = (${ownRests(id)})`);
    },
  }).visit(parseSync("bundle.js", code).program);

  // The sort is stable, so of two openings at one place the outer one stays first.
  insertions.sort((a, b) => a.at - b.at);
  const pieces = insertions.map(({ at, text }, i) => text + code.slice(at, insertions[i + 1]?.at));
  return code.slice(0, insertions[0]?.at) + pieces.join("");
}

/** The names that `{ ...rest }` binds in these patterns. Each is a new object too. */
function restsIn(pattern: unknown): string[] {
  if (Array.isArray(pattern)) return pattern.flatMap(restsIn);
  const node = pattern as ESTree.BindingPattern | null;
  if (node?.type === "AssignmentPattern") return restsIn(node.left);
  if (node?.type !== "ObjectPattern") return [];
  return node.properties.flatMap((one) =>
    one.type === "RestElement"
      ? (one.argument as ESTree.BindingIdentifier).name
      : restsIn(one.value),
  );
}
