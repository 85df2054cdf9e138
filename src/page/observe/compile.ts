import { CommandError, messageOf } from "../../protocol/command-error.ts";
import type { Roots } from "../values/roots.ts";

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

/** The names that code can use, and whether code may run at all. */
export interface ScriptScope {
  roots: Roots;
  options: { eval?: boolean };
}

export interface Script {
  run(...values: unknown[]): unknown;
  /** It is statements with no `return`, so it never has a value. */
  valueless: boolean;
}

/**
 * Compiles an expression, or a body that returns, with the roots of member paths in scope. They are
 * looked up on each run. Throws `eval_disabled`, `eval_blocked` or `syntax_error`.
 */
export function compileExpression(scope: ScriptScope, code: string): () => unknown {
  const { run, valueless } = compileScript(scope, code, false);
  if (!valueless) return run;
  throw new CommandError(
    "syntax_error",
    "The code has no value. Give an expression, or return one.",
  );
}

export function compileScript(
  { roots, options }: ScriptScope,
  code: string,
  mayAwait: boolean,
  parameters: string[] = [],
): Script {
  if (!options.eval) {
    const message =
      "eval and expression are off in this page. The option `eval: true` turns them on.";
    throw new CommandError("eval_disabled", message);
  }
  const Compiler = mayAwait && /\bawait\b/.test(code) ? AsyncFunction : Function;
  const scope = scopeOf(roots, "", parameters);
  const compile = (body: string): Script["run"] =>
    new Compiler("__roots", ...parameters, `with (__roots) { ${body}\n}`).bind(undefined, scope);
  try {
    return { run: compile(`return (${code.trimEnd().replace(/;$/, "")}\n);`), valueless: false };
  } catch {
    try {
      return { run: compile(code), valueless: !/\breturn\b/.test(code) };
    } catch (thrown) {
      throw refusalOf(thrown);
    }
  }
}

function refusalOf(thrown: unknown): CommandError {
  if (!(thrown instanceof EvalError)) {
    return new CommandError("syntax_error", `The code is not JavaScript: ${messageOf(thrown)}.`);
  }
  return new CommandError(
    "eval_blocked",
    "The page's Content-Security-Policy forbids compiling JavaScript. Add 'unsafe-eval' to its script-src, give Playwright `bypassCSP: true`, or use a member path.",
  );
}

/** The roots whose names begin with `prefix`, as an object: `MyGame.Boss` makes a `MyGame`. */
function scopeOf(roots: Roots, prefix: string, shadowed: string[] = []): object {
  const isRoot = (name: string): boolean => roots.names().includes(name);
  const isNamespace = (name: string): boolean =>
    roots.names().some((root) => root.startsWith(`${name}.`));
  return new Proxy(Object.create(null), {
    has: (_, key) =>
      typeof key === "string" && !shadowed.includes(key) && (isRoot(key) || isNamespace(key)),
    get: (_, key) => {
      if (typeof key !== "string") return undefined;
      const name = `${prefix}${key}`;
      if (isRoot(name)) return roots.find([name]).value;
      return isNamespace(name) ? scopeOf(roots, `${name}.`) : undefined;
    },
    set: (_, key) => {
      throw new TypeError(
        `${prefix}${String(key)} is a root. Assign to one of its members instead.`,
      );
    },
  });
}
