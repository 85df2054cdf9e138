import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, test } from "vitest";

const BIOME = path.resolve("node_modules/@biomejs/biome/bin/biome");

/** Each file, and what it imports as a type. */
const ALLOWED = {
  "page/waits/a.ts": "../scene/b.ts",
  "page/clock/sources/c.ts": "../../platform/d.ts",
  "protocol/commands/e.ts": "../input/f.ts",
  "engines/pixi/g.ts": "../../page/scene/adapter.ts",
  "node/open/h.ts": "../playwright/i.ts",
};
const REFUSED = {
  "page/clock/sources/j.ts": "../../scene/b.ts",
  "page/scene/k.ts": "../parts.ts",
  "protocol/l.ts": "../common/m.ts",
  "engines/pixi/n.ts": "../../page/scene/scene.ts",
  "worker/o.ts": "node:fs",
  "page/input/p.ts": "pixi.js",
  "facade/q.ts": "zod",
  "util/circle.ts": "./round.ts",
  "util/round.ts": "./circle.ts",
};

test("the linter refuses an import that points the wrong way, and a circle of types", () => {
  const cwd = mkdtempSync(path.join(os.tmpdir(), "sameframe-layers-"));
  for (const file of ["biome.json", "scripts", ".gitignore"])
    cpSync(file, path.join(cwd, file), { recursive: true, filter: (one) => !one.endsWith(".ts") });
  for (const [file, source] of Object.entries({ ...ALLOWED, ...REFUSED })) {
    mkdirSync(path.dirname(path.join(cwd, "src", file)), { recursive: true });
    const code = `import type { A as B } from "${source}";\nexport type A = B[];\n`;
    writeFileSync(path.join(cwd, "src", file), code);
  }
  const { stdout } = spawnSync(process.execPath, [BIOME, "lint", "--reporter=github"], { cwd });
  rmSync(cwd, { recursive: true });
  const refused = [...`${stdout}`.matchAll(/^::error .*file=(?:.*\/)?src\/([^,]+)/gm)];
  expect(refused.map(([, file]) => file).sort()).toEqual(Object.keys(REFUSED).sort());
});
